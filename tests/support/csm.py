"""CSM with seeded random weights, exported by the tools that made the published files."""

import json
import runpy
import sys
import tempfile
import warnings
from pathlib import Path
from unittest import mock

import numpy as np
import onnx
import onnxruntime_genai
import soundfile
import torch
import transformers
from onnxruntime.quantization.matmul_nbits_quantizer import MatMulNBitsQuantizer
from safetensors.torch import save_file

from tests.support.csm_inputs import (
    AUDIO,
    AUDIO_END,
    BEGIN,
    CODEBOOKS,
    RATE,
    TRANSCRIPT,
    babble,
    tokenizer,
)
from utterd.engines.build.builder import GraphBuilder
from utterd.voices.install import add


def _rotary(low, high, length):
    return {
        "rope_type": "llama3",
        "rope_theta": 500000.0,
        "factor": 32.0,
        "low_freq_factor": low,
        "high_freq_factor": high,
        "original_max_position_embeddings": length,
    }


def _llama(width, mlp, layers, heads, cached_heads):
    return {
        "hidden_size": width,
        "intermediate_size": mlp,
        "num_hidden_layers": layers,
        "num_attention_heads": heads,
        "num_key_value_heads": cached_heads,
        "head_dim": width // heads,
    }


SMALL = {
    "backbone": _llama(128, 256, 2, 4, 2)
    | {"vocab_size": 67, "text_vocab_size": 300, "num_codebooks": CODEBOOKS},
    "depth": _llama(128, 128, 2, 4, 2)
    | {"vocab_size": 67, "backbone_hidden_size": 128, "num_codebooks": CODEBOOKS},
    "codec": _llama(32, 64, 2, 2, 2)
    | {"upsample_groups": 32, "num_filters": 4, "codebook_size": 64, "codebook_dim": 16}
    | {"vector_quantization_hidden_dimension": 16, "num_quantizers": CODEBOOKS},
}
REAL = {
    "backbone": _llama(2048, 8192, 16, 32, 8),
    "depth": _llama(1024, 8192, 4, 8, 2),
    "codec": {},
}


def random_csm(size=SMALL):
    config = transformers.CsmConfig(
        **size["backbone"],
        rope_parameters=_rotary(0.125, 0.5, 1024),
        depth_decoder_config=size["depth"] | {"rope_parameters": _rotary(2**-9, 2**-7, 16)},
        codec_config=size["codec"] | {"model_type": "mimi"},
        bos_token_id=BEGIN,
        pad_token_id=AUDIO,
        audio_token_id=AUDIO,
        audio_eos_token_id=AUDIO_END,
        codebook_pad_token_id=size["backbone"].get("vocab_size", 2051) - 1,
    )
    torch.manual_seed(0)
    model = transformers.CsmForConditionalGeneration(config).eval().requires_grad_(False)
    for name, values in model.state_dict().items():
        if name.endswith("cluster_usage"):
            values.uniform_(0.5, 2)
        elif name.endswith(("norm.weight", ".scale")):
            values.normal_(1 if "norm" in name else 0.5, 0.1)
        elif values.ndim == 1:
            values.normal_(0, 0.02)
        else:
            values.normal_(0, values[0].numel() ** -0.5 / (3 if "embed_sum" in name else 1))
    # transformers does not mask the reserved codes, so it is given no wish for them.
    codes = config.codec_config.codebook_size
    model.lm_head.weight[codes:] = model.depth_decoder.codebooks_head.weight[:, :, codes:] = 0
    return model


def write_export(model, folder, precision, *, kyutai=True, algorithm="k_quant"):
    """With `kyutai`, the folder gets Mimi's checkpoint. Without, it gets the stateless decoder."""
    (folder / "onnx").mkdir(parents=True, exist_ok=True)
    model.config.to_json_file(folder / "config.json")
    tokenizer().save(str(folder / "tokenizer.json"))
    depth, codes = model.depth_decoder, model.config.codec_config.codebook_size
    heads = {
        "backbone": model.lm_head.weight[None],
        "depth_decoder": depth.codebooks_head.weight.mT,
    }
    for name, llama in ("backbone", model.backbone_model), ("depth_decoder", depth.model):
        head = heads[name].clone()
        head[:, codes:] = 20 * head[:, :3]  # here, the reserved codes would nearly always win
        _build_llama(llama, head.flatten(0, 1), folder / "onnx" / name, precision, algorithm)
    audio, projector = depth.model.embed_tokens.weight, depth.model.inputs_embeds_projector.weight
    small_graphs = {
        "text_embed": {"embeds": model.embed_text_tokens.weight},
        "audio_embed": {"embeds": audio, "depth_embeds": audio @ projector.T},
        "depth_project": {"depth_hidden": projector.T},
    }
    for name, tables in small_graphs.items():
        _write_small_graph(tables, folder / "onnx" / f"{name}_q4.onnx", precision)
    if kyutai:
        model.codec_model.save_pretrained(folder / "mimi")
    else:
        write_stateless_decoder(model.codec_model, folder / "onnx/mimi_decoder_q4.onnx")
    return folder


def add_recorded_voice(store, export, seconds=1.6):
    soundfile.write(export / "me.wav", babble(seconds), RATE, "FLOAT")
    return add(
        store,
        "me",
        "csm",
        export / "me.wav",
        details={"transcript": TRANSCRIPT},
        has_consent=lambda: True,
    )


def _build_llama(llama, head, target, precision, algorithm):
    kept = ["hidden_size", "intermediate_size", "num_hidden_layers", "num_attention_heads"]
    kept += ["num_key_value_heads", "head_dim", "rms_norm_eps", "max_position_embeddings"]
    config = {key: getattr(llama.config, key) for key in [*kept, "rope_parameters"]}
    config |= {"architectures": ["LlamaForCausalLM"], "model_type": "llama"}
    config |= {"vocab_size": len(head), "tie_word_embeddings": False}
    weights = {
        f"model.{name}": values
        for name, values in llama.state_dict().items()
        if name.startswith(("layers.", "norm."))
    }
    weights |= {"lm_head.weight": head, "model.embed_tokens.weight": head.clone()}
    options = ["exclude_embeds=true", "include_hidden_states=true", "hf_token=false"]
    if precision == "int4":
        options += [f"algo_config={algorithm}", "block_size=32", "is_symmetric=false"]
    with tempfile.TemporaryDirectory() as scratch:
        save_file(weights, f"{scratch}/model.safetensors", {"format": "pt"})
        Path(scratch, "config.json").write_text(json.dumps(config))
        transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer()).save_pretrained(scratch)
        arguments = ["-i", scratch, "-o", str(target), "-c", f"{scratch}/cache", "-p", precision]
        arguments += ["-e", "webgpu" if precision == "int4" else "cpu", "--extra_options", *options]
        builder = Path(onnxruntime_genai.__file__).parent / "models"
        with (
            mock.patch.object(sys, "argv", ["builder", *arguments]),
            mock.patch.object(sys, "path", [str(builder), *sys.path]),
        ):
            runpy.run_path(str(builder / "builder.py"), run_name="__main__")


def _write_small_graph(tables, path, precision):
    graph, is_lookup = GraphBuilder(21), "embeds" in tables
    if is_lookup:
        source = graph.input("ids", np.int64, ["batch", "rows"])
    else:
        source = graph.input("hidden", np.float32, ["batch", "rows", "width"])
    for name, table in tables.items():
        values = table.float().cpu().numpy()
        result = (
            graph.op("Gather", values, source) if is_lookup else graph.op("MatMul", source, values)
        )
        graph.nodes[-1].name = name
        graph.output(name, result, np.float32)
    graph.save(path)
    if precision == "int4":
        quantiser = MatMulNBitsQuantizer(
            onnx.load(path),
            block_size=32,
            is_symmetric=True,
            op_types_to_quantize=("MatMul", "Gather"),
            quant_axes=(("MatMul", 0), ("Gather", 1)),
        )
        quantiser.process()
        quantiser.model.save_model_to_file(str(path))


class _StatelessDecoder(torch.nn.Module):
    """transformers' own masks and paddings cannot be traced at a variable length."""

    def __init__(self, mimi):
        super().__init__()
        self.mimi = mimi

    def forward(self, codes):
        mimi, transformer = self.mimi, self.mimi.decoder.decoder_transformer
        x = mimi.decoder.upsample(mimi.quantizer.decode(codes)).transpose(1, 2)
        steps = torch.arange(x.shape[1])
        ages = steps[:, None] - steps
        mask = ((ages < 0) | (ages >= mimi.config.sliding_window))[None, None] * -1e9
        turns = transformer.rotary_emb(x, steps[None])
        for layer in transformer.layers:
            x = layer(x, attention_mask=mask, position_embeddings=turns)
        return mimi.decoder.decoder_seanet(x.transpose(1, 2))


def write_stateless_decoder(mimi, path):
    convolution = transformers.models.mimi.modeling_mimi.MimiConv1d
    with (
        mock.patch.object(convolution, "_get_extra_padding_for_conv1d", lambda *_: 0),
        warnings.catch_warnings(action="ignore"),
    ):
        torch.onnx.export(
            _StatelessDecoder(mimi).eval(),
            (torch.zeros(1, mimi.config.num_quantizers, 5, dtype=torch.int64),),
            path,
            input_names=["codes"],
            output_names=["audio"],
            dynamic_axes={"codes": {2: "frames"}, "audio": {2: "samples"}},
            opset_version=17,
            dynamo=False,
        )
