"""Tokens and speakers for the Plapre in `plapre`. These need no PyTorch."""

from tokenizers import Tokenizer, models, pre_tokenizers

END, TEXT, AUDIO, FIRST_CODE, VOCABULARY = 0, 8000, 8001, 8002, 20802
SPEAKERS = ["ida", "tor", "liv", "ask", "kaj"]


def tokenizer():
    """A token for each byte, and the real one's ids for everything else."""
    pieces = ["<eos>", *sorted(pre_tokenizers.ByteLevel.alphabet())]
    pieces += [f"unused{number}" for number in range(len(pieces), TEXT)]
    made = Tokenizer(models.BPE({piece: number for number, piece in enumerate(pieces)}, []))
    made.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    made.add_special_tokens(["<eos>", "<text>", "<audio>"])
    made.add_tokens([f"<audio_{code}>" for code in range(VOCABULARY - FIRST_CODE)])
    return made
