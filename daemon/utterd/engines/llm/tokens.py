"""Tokenises text for the language models."""

from pathlib import Path

from tokenizers import Tokenizer

from utterd.errors import UtterdError
from utterd.user_text import to_text


def read_tokenizer(path: Path) -> Tokenizer:
    """Load a tokenizer that reads the names of its special tokens as ordinary text."""
    source = to_text(path.read_bytes())
    try:
        tokenizer: Tokenizer = Tokenizer.from_str(source)
    except Exception as error:  # it raises nothing narrower
        raise UtterdError(f"{path.name} is not a tokenizer ({error}). Fetch it again.") from None
    tokenizer.encode_special_tokens = True
    return tokenizer


def token_ids(tokenizer: Tokenizer, text: str) -> list[int]:
    return list(tokenizer.encode(text, add_special_tokens=False).ids)


def special_ids(tokenizer: Tokenizer, *names: str) -> list[int]:
    if missing := [name for name in names if tokenizer.token_to_id(name) is None]:
        raise UtterdError(f"tokenizer.json lacks {missing[0]}. Use the model's own tokenizer.")
    return [int(tokenizer.token_to_id(name) or 0) for name in names]
