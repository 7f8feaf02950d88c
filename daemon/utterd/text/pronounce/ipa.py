"""Words that come with their sounds, in IPA.

The reader's stages would take IPA apart. So each such word is swapped, before any of them, for one
letter of Linear A: it passes for a word, and no text to be spoken has it. After the last stage the
letter is swapped for the sounds.
"""

import html
import re
import unicodedata
from collections.abc import Callable

from utterd.text.marked import MarkedText, Match, Rule

_FIRST, _LAST = 0x10600, 0x10736
_PLACEHOLDER = f"[{chr(_FIRST)}-{chr(_LAST)}]"
_MAX_CHARS = 500
_MAX_WORD_CHARS = 60

_ONLY_IPA = "\u0250-\u02ffᵊᵻᵿŋ"
_IPA = f"a-zA-Z{_ONLY_IPA}\u0300-\u036fæçðøħœβθχãẽĩõũ‿ ,.;:!?'-"
_SPELLINGS = {
    "'": "ˈ",
    ":": "ː",
    "g": "ɡ",
    "ʤ": "dʒ",
    "ʧ": "tʃ",
    "\u0361": "",
    "\u035c": "",
    "‿": "",
}
_KOKORO = {"A": "eɪ", "I": "aɪ", "O": "oʊ", "Q": "əʊ", "W": "aʊ", "Y": "ɔɪ", "T": "ɾ", "ᵊ": "ə"}

_LABEL = rf"(?:[^\[\]\n.!?]|\.(?! )){{0,{_MAX_WORD_CHARS}}}"
_BRACKETS = re.compile(
    rf"\[\[(?P<ipa>[{_IPA}]+)\]\]|\[(?P<word>{_LABEL})\]\(/(?P<link>[{_IPA}]+)/\)"
)
_TAG = re.compile(r"<phoneme(\s[^<>]*?)(?:/>|>([^<>]*)</phoneme>)", re.I)
_ATTRIBUTE = re.compile(r"""(\w+)\s*=\s*(?:"([^"]*)"|'([^']*)')""")
_UNFINISHED = re.compile(
    rf"\[\[[{_IPA}]*\]?|\[{_LABEL}(?:\](?:\((?:/[{_IPA}]*/?)?)?)?"
    r"|(?i:<phoneme\s[^<>]*(?:>[^<>]*(?:</?[a-z]*)?)?|<(?:p[a-z]{0,6})?)"
)


def tidy_ipa(ipa: str) -> str | None:
    """Return IPA as people type it in the form that models know, or None if it is not IPA."""
    ipa = " ".join(ipa.strip(" /[]").translate(str.maketrans(_SPELLINGS | _KOKORO)).split())
    ipa = re.sub(r"[.-](?=[^ .])", "", ipa)  # a break between syllables is no full stop
    is_ipa = re.fullmatch(f"[{_IPA}]+", ipa) and re.search("[^\\W]", ipa)
    is_short = all(len(word) <= _MAX_WORD_CHARS for word in ipa.split())
    return ipa if is_ipa and is_short and not re.search("[A-Z]", ipa) else None


def has_ipa_letter(text: str) -> bool:
    """Say whether a text has a letter that only IPA uses."""
    return bool(re.search(f"[{_ONLY_IPA}]", text))


class Pronunciations:
    """The words of one text that are waiting behind their placeholders."""

    def __init__(self) -> None:
        self._waiting: dict[str, tuple[str, str]] = {}
        self._count = 0

    def placeholder(self, written: str, ipa: str) -> str:
        letter = chr(_FIRST + self._count % (_LAST - _FIRST + 1))
        self._waiting[letter], self._count = (written, ipa), self._count + 1
        return letter

    def restore(self, text: MarkedText, read: Callable[[str], str]) -> list[str]:
        """Put in the sounds, and return what to say for each where sounds cannot be given."""
        fallbacks: list[str] = []

        def sounds(match: Match) -> str:
            written, ipa = self._waiting.get(match[0], ("", ""))
            words = ipa.split()
            fallbacks.extend([read(written), *[""] * len(words)][: len(words)])
            gap = " " * match.string[match.start() - 1 : match.start()].isalnum()
            return gap + " ".join(f"[[{word}]]" for word in words)

        if not text.text.isascii():
            text.apply(Rule(_PLACEHOLDER, sounds))
        return fallbacks


class PronunciationScanner:
    """Finds `<phoneme>`, and if asked `[[ ipa ]]` and `[word](/ipa/)`, in streamed text."""

    def __init__(self, found: Pronunciations, *, tags: bool, brackets: bool) -> None:
        self._found = found
        starts = [r"<(?=[pP]|\Z)"] * tags + [r"\["] * brackets
        self._start = re.compile("|".join(starts) or "(?!)")
        self._held = ""

    def feed(self, text: str, *, final: bool = False) -> str:
        if not text.isascii():
            text = re.sub(_PLACEHOLDER, lambda match: f" {unicodedata.name(match[0])} ", text)
        text, self._held = self._held + text, ""
        pieces, done = [], 0
        for start in (match.start() for match in self._start.finditer(text)):
            if start < done:
                continue
            window = text[start : start + _MAX_CHARS]
            if match := _BRACKETS.match(window) or _TAG.match(window):
                written, ipa = _bracketed(match) if window[0] == "[" else _tagged(match)
                if ipa:
                    pieces += [text[done:start], self._found.placeholder(written, ipa)]
                    done = start + match.end()
            elif not final and len(window) < _MAX_CHARS and _UNFINISHED.fullmatch(window):
                text, self._held = text[:start], window
                break
        return "".join(pieces) + text[done:]


def _bracketed(match: Match) -> tuple[str, str | None]:
    """`[[garage]]`, `[[Æbler]]` and `[help](/faq/)` are not sounds: none has a letter of IPA's."""
    ipa = match["ipa"] or match["link"]
    is_padded = ipa[0] == ipa[-1] == " "
    is_certain = has_ipa_letter(ipa) or (is_padded and not ipa.isascii())
    return match["word"] or "", tidy_ipa(ipa) if is_certain else None


def _tagged(match: Match) -> tuple[str, str | None]:
    values = {key.lower(): html.unescape(a or b) for key, a, b in _ATTRIBUTE.findall(match[1])}
    is_ipa = values.get("alphabet", "ipa").lower() == "ipa"
    return html.unescape(match[2] or ""), tidy_ipa(values.get("ph", "")) if is_ipa else None
