"""Language tags, however people spell them."""

import re

_TAG = re.compile(r"([a-z]{2,3})(?:[-_][a-z]{4})?(?:[-_]([a-z]{2}|\d{3}))?(?:$|[-_.@])", re.I)
_ALIASES = {"nb": "no"}


def canonical_tag(tag: str) -> str | None:
    """Return `en-US` for `EN_us.UTF-8`, and None for what names no language, such as `C`."""
    match = _TAG.match(tag.strip())
    if not match:
        return None
    language, region = match[1].lower(), match[2]
    language = _ALIASES.get(language, language)
    return f"{language}-{region.upper()}" if region else language


def base_language(tag: str) -> str:
    return tag.partition("-")[0]


def has_american_accent(tag: str) -> bool:
    """Say whether eSpeak NG gives a kind of English American sounds, and not British ones."""
    return tag == "en-US"
