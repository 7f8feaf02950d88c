"""A Phonon checkpoint in the real format, with seeded random weights."""

import json
import string
import struct

import numpy as np
from tokenizers import Tokenizer, decoders, models, normalizers, pre_tokenizers

MODEL_EXT = "ba7a5a45@300"
WORDS = """the morning train was late so we walked along river hello world said that in had been
on off up down since early this and somebody should have a look before weekend turned
lights are kitchen good night to you sleep well something else entirely wait""".split()

_MIMI = {
    "channels": 1,
    "sample_rate": 24000,
    "frame_rate": 12.5,
    "dimension": 512,
    "quantizer_dimension": 32,
    "quantizer_output_dimension": 512,
    "n_filters": 64,
    "n_residual_layers": 1,
    "ratios": [6, 5, 4],
    "kernel_size": 7,
    "last_kernel_size": 3,
    "residual_kernel_size": 3,
    "dilation_base": 2,
    "compress": 2,
    "transformer_d_model": 512,
    "transformer_num_heads": 8,
    "transformer_num_layers": 2,
    "transformer_layer_scale": 0.01,
    "transformer_context": 250,
    "transformer_max_period": 10000.0,
    "transformer_dim_feedforward": 2048,
    "gelu": "erf",
}
CONFIG = {
    "flow_lm": {
        "d_model": 512,
        "num_heads": 8,
        "num_layers": 6,
        "dim_feedforward": 2048,
        "max_period": 10000.0,
        "n_bins": 4000,
        "lut_dim": 512,
        "flow_dim": 512,
        "flow_depth": 6,
        "ldim": 32,
        "time_rms_norm": "rms",
        "gelu": "erf",
    },
    "mimi": _MIMI,
    "lsd_decode_steps": 1,
    "eos_threshold": 4.0,
    "temp": 0.8,
    "languages": ["en"],
    "embeddings_ext": [MODEL_EXT],
    "model_id": {"sig": "5f0a2aab", "epoch": 200, "mimi_sig": "b77c7ffa", "mimi_epoch": 150},
    "model_type": "gradium_phonon_tts",
    "conditioners": [
        {
            "type": "lut",
            "name": "num_speakers",
            "lut": {
                "n_bins": 31,
                "dim": 16,
                "tokenizer": "noop",
                "possible_values": ["0", "1", "2"],
            },
        },
        {
            "type": "continuous",
            "name": "duration_delta",
            "continuous": {"scale_factor": 1000.0, "dim": 128, "max_period": 10000.0},
        },
    ],
    "fuser": {"sum": ["num_speakers", "duration_delta"]},
    "speaker_mimi": {
        "prefix": "mimi_speaker",
        "mimi": _MIMI
        | {"quantizer_dimension": 256, "ratios": [8, 6, 5, 4], "transformer_num_layers": 8},
    },
}
SMALL = CONFIG | {
    "flow_lm": CONFIG["flow_lm"] | {"num_layers": 2, "dim_feedforward": 128, "flow_depth": 2},
    "mimi": _MIMI
    | {"n_filters": 8, "transformer_num_layers": 1, "transformer_dim_feedforward": 128},
}


class _Weights(dict):
    """Scaled so that the loop is stable: a chaotic one would part any two correct programs."""

    def __init__(self, seed):
        self._random = np.random.default_rng(seed)

    def normal(self, name, shape, deviation=1.0, mean=0.0):
        self[name] = mean + deviation * self._random.standard_normal(shape, np.float32)

    def linear(self, name, *shape, bias=True, gain=1.0):
        self.normal(f"{name}.weight", shape, gain / float(np.prod(shape[1:])) ** 0.5)
        if bias:
            self.normal(f"{name}.bias", shape[0], 0.1 if len(shape) == 2 else 0.05)

    def norm(self, name):
        self.normal(f"{name}.weight", 512, 0.1, 1)
        self.normal(f"{name}.bias", 512, 0.1)

    def layer(self, name, inner):
        self.norm(f"{name}.norm1")
        self.norm(f"{name}.norm2")
        self.linear(f"{name}.self_attn.in_proj", 1536, 512, bias=False)
        self.linear(f"{name}.self_attn.out_proj", 512, 512, bias=False)
        self.linear(f"{name}.linear1", inner, 512, bias=False)
        self.linear(f"{name}.linear2", 512, inner, bias=False)


def _language_model(w, config):
    c = "flow_lm.condition_provider.conditioners"
    w.normal(f"{c}.transcript_in_segment.embed.weight", (4001, 512))
    w.linear(f"{c}.speaker_wavs.output_proj", 512, 512, bias=False)
    w.normal(f"{c}.num_speakers.embed.weight", (32, 16))
    w.linear(f"{c}.num_speakers.output_proj", 512, 16, bias=False, gain=0.3)
    w.linear(f"{c}.duration_delta.output_proj", 512, 128, bias=False, gain=0.3)
    for name in ("transcript_in_segment", "speaker_wavs", "num_speakers", "duration_delta"):
        w.normal(f"{c}.{name}.learnt_padding", (1, 1, 512))
    w.normal("flow_lm.bos_emb", 32)
    w.normal("flow_lm.emb_mean", 32, 0.3)
    w.normal("flow_lm.emb_std", 32, 0.2, 1)
    w.linear("flow_lm.input_linear", 512, 32, bias=False, gain=0.25)
    w.norm("flow_lm.out_norm")
    w.linear("flow_lm.out_eos", 1, 512)
    for i in range(config["num_layers"]):
        w.layer(f"flow_lm.transformer.layers.{i}", config["dim_feedforward"])


def _flow(w, config):
    f = "flow_lm.flow_net"
    w.linear(f"{f}.input_proj", 512, 32)
    w.linear(f"{f}.cond_embed", 512, 512)
    for i in range(2):
        w[f"{f}.time_embed.{i}.freqs"] = 10000 ** (-np.arange(128) / 128)
        w.linear(f"{f}.time_embed.{i}.mlp.0", 512, 256)
        w.linear(f"{f}.time_embed.{i}.mlp.2", 512, 512)
        w[f"{f}.time_embed.{i}.mlp.2.bias"] += 0.3  # so that RMS and variance differ
        w.normal(f"{f}.time_embed.{i}.mlp.3.alpha", 512, 0.1, 1)
    for i in range(config["flow_depth"]):
        w.norm(f"{f}.res_blocks.{i}.in_ln")
        w.linear(f"{f}.res_blocks.{i}.mlp.0", 512, 512)
        w.linear(f"{f}.res_blocks.{i}.mlp.2", 512, 512)
        w.linear(f"{f}.res_blocks.{i}.adaLN_modulation.1", 1536, 512, gain=0.5)
    w.linear(f"{f}.final_layer.adaLN_modulation.1", 1024, 512, gain=0.5)
    w.linear(f"{f}.final_layer.linear", 32, 512)
    for i, shape in {0: (32, 2), 3: (32, 32), 6: (32, 32), 9: (1, 32)}.items():
        w.linear(f"flow_lm.flow.w_s_t.{i}", *shape)


def _mimi(w, config):
    w.linear("mimi.quantizer.output_proj", 512, 32, 1, bias=False)
    w.normal("mimi.upsample.convtr.convtr.weight", (512, 1, 32), 0.7)
    for i in range(config["transformer_num_layers"]):
        layer = f"mimi.decoder_transformer.transformer.layers.{i}"
        w.layer(layer, config["transformer_dim_feedforward"])
        w.normal(f"{layer}.layer_scale_1.scale", 512, 0.1, 0.5)
        w.normal(f"{layer}.layer_scale_2.scale", 512, 0.1, 0.5)
    d, filters = "mimi.decoder.model", config["n_filters"]
    w.linear(f"{d}.0.conv", 8 * filters, 512, 7)
    for i, width, stride in (2, 4 * filters, 6), (5, 2 * filters, 5), (8, filters, 4):
        w.normal(f"{d}.{i}.convtr.weight", (2 * width, width, 2 * stride), (4 * width) ** -0.5)
        w.normal(f"{d}.{i}.convtr.bias", width, 0.05)
        w.linear(f"{d}.{i + 1}.block.1.conv", width // 2, width, 3)
        w.linear(f"{d}.{i + 1}.block.3.conv", width, width // 2, 1)
    w.linear(f"{d}.11.conv", 1, filters, 3, gain=0.1)


def write_safetensors(path, tensors, **metadata):
    """By hand, because numpy has no BF16, which is how `flow_lm` is stored."""
    header, body = {"__metadata__": metadata} if metadata else {}, bytearray()
    for name, values in sorted(tensors.items(), reverse=True):
        values, kind = np.asarray(values, "<f4"), "F32"
        if name.startswith("flow_lm"):
            values, kind = (values.view("<u4") >> 16).astype("<u2"), "BF16"
        offsets = [len(body), len(body) + values.nbytes]
        header[name] = {"dtype": kind, "shape": values.shape, "data_offsets": offsets}
        body += values.tobytes()
    encoded = json.dumps(header, separators=(",", ":")).encode()
    encoded += b" " * (-len(encoded) % 8)
    path.write_bytes(struct.pack("<Q", len(encoded)) + encoded + body)


def write_voice(path, seed, model_ext=MODEL_EXT):
    features = np.random.default_rng(seed).standard_normal((1, 512, 125))
    write_safetensors(path, {"speaker_wavs": features}, model_ext=model_ext)
    return path


def write_checkpoint(folder, config=CONFIG, seed=0):
    """By default it has the real size."""
    weights = _Weights(seed)
    _language_model(weights, config["flow_lm"])
    _flow(weights, config["flow_lm"])
    _mimi(weights, config["mimi"])
    folder.mkdir(exist_ok=True)
    write_safetensors(folder / "model.safetensors", weights)
    write_voice(folder / "default-voice.safetensors", seed=1)
    (folder / "config.json").write_text(json.dumps(config))
    (folder / "voices.jsonl").touch()
    pieces = ["\0unk", *(f"<0x{byte:02X}>" for byte in range(256))]
    pieces += ["▁", "...", *".!?,'-", *string.ascii_letters, "é"]
    pieces += [f"▁{form}" for word in WORDS for form in (word, word.title())]
    tokenizer = Tokenizer(models.Unigram([(piece, -5.0) for piece in pieces], 0, True))
    tokenizer.normalizer = normalizers.Prepend("▁")
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    tokenizer.decoder = decoders.Metaspace()
    tokenizer.save(str(folder / "tokenizer.json"))
    return folder
