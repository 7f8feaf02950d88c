format: 1
engine: csm
repo: danyalmalik/CSM-1B-ONNX-WebGPU
revision: 088e80cbdc650ae8dae665040583a609c77b8990
publisher: Sesame
licence: Apache-2.0, and CC BY 4.0 for Mimi
# The export's own Mimi decoder is left out: Kyutai's checkpoint gives an exact one, and an encoder.
model:
  config: {path: config.json}
  tokenizer:
    {path: tokenizer.json, size: 17209980,
     reported_sha256: 80f511469b4aceda8c17ccafef2310eceeda9dd4589cf2c062bd0279eef5646d}
  backbone:
    {path: onnx/backbone/model.onnx, size: 140756,
     reported_sha256: 38e20f29da306073d990da75a62b5b31d7537d939c399eca7e64c4ad23e0ecc4}
  backbone_data:
    {path: onnx/backbone/model.onnx.data, size: 565510144,
     reported_sha256: e0c8af2589da94a7e8073fd121582bda3a07df2c09322dee04164f6e59e66c3e}
  depth:
    {path: onnx/depth_decoder/model.onnx, size: 37511,
     reported_sha256: f651417339546a87f73d1122a43d5a609db0e85ab72743ee018278d433c2945a}
  depth_data:
    {path: onnx/depth_decoder/model.onnx.data, size: 102021632,
     reported_sha256: e7fa802eeb3957cf1ca36d661682d6b937e9b552814bbde131ae0bd9d8251b3e}
  text_embed:
    {path: onnx/text_embed_q4.onnx, size: 164168039,
     reported_sha256: 7aa9fb684a296d079bb7fbb49ea5d7d8bb31c89b0923a823f93eae91d5909e2b}
  audio_embed:
    {path: onnx/audio_embed_q4.onnx, size: 126014126,
     reported_sha256: 6c4300018627e56117eefa71c492a0f7216c396eb0b52763e234d0de5dce8fb1}
  depth_project:
    {path: onnx/depth_project_q4.onnx, size: 1311020,
     reported_sha256: 21061a3a9690744cad6efdb3c3c04fe3149c972a0d8b995a7bfe88913f029816}
  mimi:
    {repo: kyutai/mimi, revision: 89091b3e466eb6a9d11e537bf26b144f194978f7,
     path: model.safetensors, size: 384649828,
     reported_sha256: bac7e85083dcded655d24eaadde7e6eea34c0da1b35fa2d284e641bd2b942a5e}
voices:
  csm-default:
    language: en-US
