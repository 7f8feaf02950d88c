format: 1
engine: plapre
repo: varsan-g/plapre-pico-ONNX
revision: 40060c99ec388c19ec89b0c18030005e89c694ed
publisher: syv.ai
# The export's card says MIT, but the model that it was made from is under this.
licence: CC BY 4.0, MIT for Kanade, and Apache-2.0 for HiFT
precisions: [int8, fp16]
# Round sizes are estimates. They are only shown, never checked.
model:
  config: {path: config.json}
  tokenizer: {path: tokenizer.json}
  speakers: {path: speakers.json}
  embeddings: {path: embed_tokens.npy, size: 48000000}
  projection: {path: onnx/speaker_proj.onnx}
  projection_data: {path: onnx/speaker_proj.onnx.data}
  int8: {path: onnx/model_decode_int8.onnx, size: 122000000}
  fp16: {path: onnx/model_decode_fp16.onnx}
  fp16_data: {path: onnx/model_decode_fp16.onnx.data, size: 240000000}
  kanade_config:
    {repo: frothywater/kanade-25hz-clean, revision: cb2c8f10959ff0e5d3e97c9b82fcc3779c9532a5,
     path: config.yaml}
  kanade:
    {repo: frothywater/kanade-25hz-clean, revision: cb2c8f10959ff0e5d3e97c9b82fcc3779c9532a5,
     path: model.safetensors, size: 563000000}
  hift:
    {repo: FunAudioLLM/CosyVoice2-0.5B, revision: eec1ae6c79877dbd9379285cf8789c9e0879293d,
     path: hift.pt, size: 83390254,
     reported_sha256: 3386cc880324d4e98e05987b99107f49e40ed925b8ecc87c1f4939432d429879}
voices:
  plapre-tor: {language: da-DK, details: {speaker: tor}}
  plapre-ida: {language: da-DK, details: {speaker: ida}}
  plapre-liv: {language: da-DK, details: {speaker: liv}}
  plapre-ask: {language: da-DK, details: {speaker: ask}}
  plapre-kaj: {language: da-DK, details: {speaker: kaj}}
