"""Plapre with seeded random weights, in its publishers' formats and with the export's fault."""

import copy
import inspect
import json
import warnings
from dataclasses import dataclass

import numpy as np
import onnx
import torch
import transformers
from onnxruntime.quantization import QuantType, quantize_dynamic
from onnxruntime.quantization.matmul_nbits_quantizer import MatMulNBitsQuantizer

from tests.support.hift import random_hift
from tests.support.kanade import Kanade
from tests.support.plapre_inputs import END, SPEAKERS, VOCABULARY, tokenizer

SMALL = {"llama": (128, 256, 2, 2, 1), "kanade": (64, 2, 2, 256), "hift": 32}
REAL = {"llama": (576, 1536, 30, 9, 3), "kanade": (768, 12, 6, 2048), "hift": 512}


@dataclass
class Oracles:
    llama: transformers.LlamaForCausalLM
    projection: torch.nn.Linear
    speakers: dict
    kanade: Kanade
    hift: torch.nn.Module


def random_plapre(size=SMALL):
    torch.manual_seed(0)
    width, mlp, layers, heads, cached_heads = size["llama"]
    config = transformers.LlamaConfig(
        vocab_size=VOCABULARY,
        hidden_size=width,
        intermediate_size=mlp,
        num_hidden_layers=layers,
        num_attention_heads=heads,
        num_key_value_heads=cached_heads,
        rope_parameters={"rope_type": "default", "rope_theta": 100000.0},
        initializer_range=width**-0.5,
        tie_word_embeddings=True,
        eos_token_id=END,
        attn_implementation="eager",
    )
    llama = transformers.LlamaForCausalLM(config).eval().requires_grad_(False)
    gains = torch.Generator().manual_seed(1)
    for name, weight in llama.named_parameters():
        if "norm" in name:  # they start as ones, which would hide any mix-up
            weight.uniform_(0.5, 1.5, generator=gains)
    return Oracles(
        llama,
        torch.nn.Linear(128, width).requires_grad_(False),
        {name: (1.2 * torch.randn(128)).numpy() for name in SPEAKERS},
        Kanade(*size["kanade"]),
        random_hift(size["hift"]),
    )


def write_export(oracles, folder, precisions=("fp32", "fp16", "int8", "int4")):
    (folder / "onnx").mkdir(parents=True, exist_ok=True)
    oracles.llama.config.to_json_file(folder / "config.json")
    tokenizer().save(str(folder / "tokenizer.json"))
    vectors = {name: vector.tolist() for name, vector in oracles.speakers.items()}
    (folder / "speakers.json").write_text(json.dumps(vectors))
    np.save(folder / "embed_tokens.npy", oracles.llama.model.embed_tokens.weight.numpy())
    _export(oracles.projection, [torch.zeros(1, 128)], folder / "onnx/speaker_proj.onnx", ["input"])
    if "fp16" in precisions:
        _export_decode(oracles.llama, torch.float16, folder / "onnx/model_decode_fp16.onnx")
    if set(precisions) - {"fp16"}:
        whole = _export_decode(oracles.llama, torch.float32, folder / "onnx/model_decode.onnx")
    if "int8" in precisions:
        quantize_dynamic(whole, folder / "onnx/model_decode_int8.onnx", weight_type=QuantType.QInt8)
    if "int4" in precisions:
        quantiser = MatMulNBitsQuantizer(onnx.load(whole), block_size=32, is_symmetric=True)
        quantiser.process()
        _save(quantiser.model.model, folder / "onnx/model_decode_int4.onnx")
    oracles.kanade.write(folder / "kanade")
    torch.save(oracles.hift.state_dict(), folder / "hift.pt")
    return folder


class _DecodeStep(torch.nn.Module):
    def __init__(self, llama):
        super().__init__()
        self.llama = llama
        config = copy.deepcopy(llama.config)
        config.rope_parameters["rope_theta"] = 10000.0  # the published export's fault
        self.rotary = type(llama.model.rotary_emb)(config)

    def forward(self, x, mask, position, *past):
        cache = _Cache(past)
        turns, mask = self.rotary(x, position[None]), ((mask - 1) * 3e4).to(x.dtype)[:, None, None]
        for layer in self.llama.model.layers:
            x = layer(x, attention_mask=mask, position_embeddings=turns, **cache.as_argument(layer))
        return self.llama.lm_head(self.llama.model.norm(x)), *cache.tensors


class _Cache:
    def __init__(self, tensors):
        self.tensors = list(tensors)

    def as_argument(self, layer):
        """transformers has renamed it."""
        return {
            "cache"
            if "cache" in inspect.signature(layer.forward).parameters
            else "past_key_values": self
        }

    def update(self, keys, values, layer, *_, **__):
        for index, new in enumerate([keys, values], 2 * layer):
            self.tensors[index] = torch.cat([self.tensors[index], new], 2)
        return self.tensors[2 * layer : 2 * layer + 2]


def _export_decode(llama, dtype, path):
    config = llama.config
    caches = [f"cache_{number}" for number in range(2 * config.num_hidden_layers)]
    example = [torch.zeros(1, 1, config.hidden_size, dtype=dtype)]
    example += [torch.ones(1, 4, dtype=torch.int64), torch.tensor([3])]
    example += [torch.zeros(1, config.num_key_value_heads, 3, 64, dtype=dtype) for _ in caches]
    names = ["inputs_embeds", "attention_mask", "cache_position", *caches]
    axes = {"attention_mask": {1: "total"}} | {name: {2: "past"} for name in caches}
    return _export(_DecodeStep(copy.deepcopy(llama).to(dtype)), example, path, names, axes)


def _export(module, example, path, names, axes=None):
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            module.eval(), tuple(example), path, input_names=names, dynamic_axes=axes, dynamo=False
        )
    return _save(onnx.load(path), path)


def _save(model, path):
    onnx.save(model, path, save_as_external_data=True, location=f"{path.name}.data")
    return path
