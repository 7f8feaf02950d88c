"""Finds words whose sounds a text gives in IPA, and tidies IPA as people type it.

The reader's stages would take IPA apart. So before any of them, such markup is replaced by one
plain word, which carries the sounds as a hint.
"""

import html
import re

from utterd.text.sounds import Hint, Ipa
from utterd.text.spans import Text

_MAX_CHARS = 500
_MAX_WORD_CHARS = 60

_ONLY_IPA = "\u0250-\u02ffᵊᵻᵿŋ"
_IPA = f"a-zA-Z{_ONLY_IPA}\u0300-\u036fæçðøħœβθχãẽĩõũ‿·() ,.;:!?'-"
_SPELLINGS = {
    "'": "ˈ",
    ":": "ː",
    "g": "ɡ",
    "ʤ": "dʒ",
    "ʧ": "tʃ",
    "\u0361": "",
    "\u035c": "",
    "‿": "",
    "·": "",
    "(": "",
    ")": "",
}
_KOKORO = {"A": "eɪ", "I": "aɪ", "O": "oʊ", "Q": "əʊ", "W": "aʊ", "Y": "ɔɪ", "T": "ɾ", "ᵊ": "ə"}

_LABEL = rf"(?:[^\[\]\n.!?]|\.(?! )){{0,{_MAX_WORD_CHARS}}}"
_BRACKETS = re.compile(
    rf"\[\[(?P<ipa>[{_IPA}]+)\]\]|\[(?P<word>{_LABEL})\]\(/(?P<link>[{_IPA}]+)/\)"
)
_TAG = re.compile(r"<phoneme(\s[^<>]*?)(?:/>|>(?P<word>[^<>]*)</phoneme>)", re.I)
_ATTRIBUTE = re.compile(r"""(\w+)\s*=\s*(?:"([^"]*)"|'([^']*)')""")
_UNFINISHED = re.compile(
    rf"\[\[[{_IPA}]*\]?|\[{_LABEL}(?:\](?:\((?:/[{_IPA}]*/?)?)?)?"
    r"|(?i:<phoneme\s[^<>]*(?:>[^<>]*(?:</?[a-z]*)?)?|<(?:p[a-z]{0,6})?)"
)


def tidy_ipa(ipa: str) -> str | None:
    """Return IPA as people type it in the form that models know, or None if it is not IPA."""
    ipa = re.sub(r"\([rɹ]\)(?= |$)", "", ipa.strip(" /[]"))  # said only before a vowel
    ipa = " ".join(ipa.translate(str.maketrans(_SPELLINGS | _KOKORO)).split())
    ipa = re.sub(r"[.-](?=[^ .])", "", ipa)  # a break between syllables is no full stop
    is_ipa = re.fullmatch(f"[{_IPA}]+", ipa) and re.search("[^\\W]", ipa)
    is_short = all(len(word) <= _MAX_WORD_CHARS for word in ipa.split())
    return ipa if is_ipa and is_short and not re.search("[A-Z]", ipa) else None


def has_ipa_letter(text: str) -> bool:
    """Say whether a text has a letter that only IPA uses."""
    return bool(re.search(f"[{_ONLY_IPA}]", text))


def first_non_ipa(text: str) -> str | None:
    """Return the first character that keeps a text from being taken as IPA, if there is one."""
    stray = re.search(f"[^{_IPA}/\\[\\]]|(?![{''.join(_KOKORO)}])[A-Z]", text)
    return stray[0] if stray else None


def stand_in(written: str) -> str:
    """Return one plain word to hold the place of some written words while the rules run."""
    return written if written.isalpha() else "Word" if written[:1].isupper() else "word"


class PronunciationScanner:
    """Finds `<phoneme>`, and if asked `[[ ipa ]]` and `[word](/ipa/)`, in streamed text."""

    def __init__(self, *, tags: bool, brackets: bool) -> None:
        starts = [r"<(?=[pP]|\Z)"] * tags + [r"\["] * brackets
        self._start = re.compile("|".join(starts) or "(?!)")
        self._held = Text()

    def feed(self, text: Text, *, final: bool = False) -> Text:
        text, self._held = self._held + text, Text()
        found: list[tuple[int, int, Text]] = []
        for start in (match.start() for match in self._start.finditer(text.string)):
            if found and start < found[-1][1]:
                continue
            window = text.string[start : start + _MAX_CHARS]
            if match := _BRACKETS.match(window) or _TAG.match(window):
                if word := _hinted_word(text[start : start + match.end()], match):
                    found.append((start, start + match.end(), word))
            elif not final and len(window) < _MAX_CHARS and _UNFINISHED.fullmatch(window):
                text, self._held = text[:start], text[start:]
                break
        return text.spliced(found)


def _hinted_word(markup: Text, match: re.Match[str]) -> Text | None:
    is_tag = match.re is _TAG
    if not (ipa := _tagged(match) if is_tag else _bracketed(match)):
        return None
    label = markup[slice(*match.span("word"))]
    if not (written := html.unescape(label.string).strip()):
        return markup.replaced(stand_in(""), ipa).hinted(Hint(Ipa(ipa), has_words=False))
    return label.replaced(stand_in(written), written).hinted(Hint(Ipa(ipa)))


def _bracketed(match: re.Match[str]) -> str | None:
    """`[[garage]]`, `[[Æbler]]` and `[help](/faq/)` are not sounds: none has a letter of IPA's."""
    ipa = match["ipa"] or match["link"]
    is_padded = ipa[0] == ipa[-1] == " "
    is_certain = has_ipa_letter(ipa) or (is_padded and not ipa.isascii())
    return tidy_ipa(ipa) if is_certain else None


def _tagged(match: re.Match[str]) -> str | None:
    values = {key.lower(): html.unescape(a or b) for key, a, b in _ATTRIBUTE.findall(match[1])}
    is_ipa = values.get("alphabet", "ipa").lower() == "ipa"
    return tidy_ipa(values.get("ph", "")) if is_ipa else None
