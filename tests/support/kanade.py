"""Kanade's decoder with random weights, and its maths in transformers' Llama parts and torch."""

import torch
import torch.nn.functional as F
import yaml
from safetensors.torch import save_file
from transformers.models.llama import modeling_llama as llama

LEVELS = [8, 8, 8, 5, 5]
WINDOW = 65


class Kanade:
    def __init__(self, width=64, heads=2, layers=2, mlp=256, postnet=256):
        self.heads, self.layers, self.weights = heads, layers, {}
        self._config = llama.LlamaConfig(
            hidden_size=width,
            intermediate_size=mlp,
            num_attention_heads=heads,
            rope_parameters={"rope_type": "default", "rope_theta": 10000.0},
            attn_implementation="eager",
        )
        self._add("local_quantizer.proj_out", width, len(LEVELS))
        for stack in ("mel_prenet", "mel_decoder"):
            for name in (f"{stack}.layers.{number}" for number in range(layers)):
                for part in "qkvo":
                    self._add(f"{name}.attention.w{part}", width, width, bias=False)
                for part, shape in ("1", (mlp, width)), ("2", (width, mlp)), ("3", (mlp, width)):
                    self._add(f"{name}.feed_forward.w{part}", *shape, bias=False)
                self._add_norm(f"{name}.attention_norm", width, 3)
                self._add_norm(f"{name}.ffn_norm", width, 3)
            self._add_norm(f"{stack}.norm", width, 2)
        self._add("mel_conv_upsample", width, width, 2)
        self._add("mel_decoder.output_proj", 80, width)
        for number, shape in enumerate([(postnet, 80), *[(postnet, postnet)] * 2, (80, postnet)]):
            self._add(f"mel_postnet.convolutions.{number}.0", *shape, 7)
            self._add_norm(f"mel_postnet.convolutions.{number}.1.norm", shape[0], 0)

    def write(self, folder):
        folder.mkdir()
        save_file(self.weights, folder / "model.safetensors")
        band = {"init_args": {"n_heads": self.heads, "window_size": WINDOW, "rope_theta": 10000.0}}
        parts = {"config": {"vocoder_name": "hift"}, "mel_prenet": band, "mel_decoder": band}
        parts["local_quantizer"] = {"init_args": {"levels": LEVELS}}
        (folder / "config.yaml").write_text(yaml.safe_dump({"model": {"init_args": parts}}))

    @torch.no_grad()
    def decode(self, codes, voice):
        """Return [frames, bands]."""
        digits = torch.stack(torch.unravel_index(torch.tensor(codes), LEVELS[::-1])[::-1], 1)
        x = F.linear(
            digits / (torch.tensor(LEVELS) // 2) - 1, *self._of("local_quantizer.proj_out")
        )
        x = self._transformer("mel_prenet", x, None)
        x = F.conv_transpose1d(x.T, *self._of("mel_conv_upsample"), stride=2).T
        x = self._transformer("mel_decoder", x, torch.from_numpy(voice))
        mel = x = F.linear(x, *self._of("mel_decoder.output_proj"))
        for number in range(4):
            name = f"mel_postnet.convolutions.{number}"
            x = F.conv1d(x.T, *self._of(f"{name}.0"), padding=3).T
            x = self._norm(f"{name}.1.norm", x, None)[0]
            x = x.tanh() if number < 3 else x
        return (mel + x).numpy()

    def _transformer(self, stack, x, voice):
        steps = torch.arange(len(x))
        mask = ((steps[:, None] - steps).abs() > WINDOW // 2)[None, None] * -1e9
        turns = llama.LlamaRotaryEmbedding(self._config)(x, steps[None])
        attention, mlp = llama.LlamaAttention(self._config, 0), llama.LlamaMLP(self._config)
        for name in (f"{stack}.layers.{number}" for number in range(self.layers)):
            for part in "qkvo":
                matrix = self.weights[f"{name}.attention.w{part}.weight"]
                if part in "qk":
                    heads = matrix.unflatten(0, (self.heads, -1))
                    matrix = torch.cat([heads[:, ::2], heads[:, 1::2]], 1).flatten(0, 1)
                getattr(attention, f"{part}_proj").weight.copy_(matrix)
            for ours, theirs in ("1", mlp.gate_proj), ("3", mlp.up_proj), ("2", mlp.down_proj):
                theirs.weight.copy_(self.weights[f"{name}.feed_forward.w{ours}.weight"])
            normal, gate = self._norm(f"{name}.attention_norm", x, voice)
            x = x + gate * attention(normal[None], turns, mask)[0][0]
            normal, gate = self._norm(f"{name}.ffn_norm", x, voice)
            x = x + gate * mlp(normal)
        return self._norm(f"{stack}.norm", x, voice)[0]

    def _norm(self, name, x, voice):
        if voice is None:
            return F.layer_norm(x, x.shape[1:], *self._of(name)), 1
        terms = F.linear(F.silu(voice), *self._of(f"{name}.condition_proj.1"))
        shift, scale, *gate = terms.split(x.shape[1])
        return F.layer_norm(x, x.shape[1:]) * (1 + scale) + shift, sum(gate)

    def _of(self, name):
        return self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]

    def _add(self, name, *shape, bias=True):
        self.weights[f"{name}.weight"] = torch.randn(shape) / torch.Size(shape[1:]).numel() ** 0.5
        if bias:
            self.weights[f"{name}.bias"] = 0.1 * torch.randn(shape[0])

    def _add_norm(self, name, width, terms):
        if name.startswith("mel_decoder"):
            self._add(f"{name}.condition_proj.1", terms * width, 128)
        else:
            self._add(name, width)
            self.weights[f"{name}.weight"] = 1 + 0.1 * torch.randn(width)
