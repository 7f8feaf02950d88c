"""Names for the signs that a language's tables lack: emoji, braille, mathematics and the rest."""

import re
import unicodedata
from collections.abc import Iterator
from types import ModuleType

from utterd.text.languages import Language
from utterd.text.rules.numerals import read_digits
from utterd.text.spans import Edit

_BRAILLE = "BRAILLE PATTERN DOTS-"


def unicode_name(char: str, language: Language) -> str:
    """Return a character's name in the Unicode standard, which is English but for braille."""
    name = unicodedata.name(char, "unknown")
    if name.startswith(_BRAILLE):
        return f"{language.phrases.dots} {read_digits(name, language)}"
    return re.sub("^(?:vulgar fraction|braille pattern) ", "", name.lower()).replace("-", " ")


def foreign_letter_name(letter: str, language: Language) -> str | None:
    """Name a letter of another script, such as "cyrillic a", which may look like one of ours."""
    script, is_letter, name = unicodedata.name(letter, "").partition(" LETTER ")
    script = script.partition(" ")[0]
    is_ours = unicodedata.name(language.tables.alphabet[0]).startswith(script)
    return f"{script} {name}".lower() if is_letter and not is_ours else None


def emoji_names(text: str, language_code: str) -> Iterator[Edit]:
    """Yield each emoji's name from CLDR: in the language if the library has it, else in English."""
    emoji = load_emoji(language_code)
    for found in emoji.emoji_list(text):
        names = emoji.EMOJI_DATA[found["emoji"]]
        words = re.sub(r"[^\w'#*]+|_", " ", names.get(language_code, names["en"]).replace("’", "'"))
        yield found["match_start"], found["match_end"], f" {words} "


def load_emoji(language_code: str) -> ModuleType:
    import emoji  # only a screen reader needs its megabytes

    if language_code in emoji.LANGUAGES:
        emoji.config.load_language(language_code)
    return emoji
