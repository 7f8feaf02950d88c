"""Lower-cases words in capitals, which engines would spell out, unless they are initialisms."""

import re
from collections.abc import Iterator

from utterd.text.languages import Language
from utterd.text.rule import Match, Rule
from utterd.text.rules.context import word_before
from utterd.text.rules.initialisms import CAPITALS, VOWELS
from utterd.text.rules.numerals import as_letters

_SHOUTING = re.compile(rf"\b([{CAPITALS}]{{2,}})(?:[,:]? |\.\.\.)(?=([{CAPITALS}]{{2,}})\b)")


def rules(language: Language) -> Iterator[Rule]:
    tables = language.tables
    if not language.formats.lowers_capitals:
        return
    sayable_start = re.compile(rf"(?:{language.formats.onsets}|.?)[{VOWELS}]")
    known = tables.initialisms | tables.spelled_initialisms

    def read(match: Match) -> str | None:
        word, ending = match[1], match[2] or ""
        if re.match(r"&[A-Z]\b", match.string[match.end() : match.end() + 3]):  # "AT&T"
            return None
        common = word.lower() in tables.function_words | tables.sentence_openers
        nearby = match.string[max(0, match.start() - 12) : match.end() + 12]
        shouted = not re.search("[a-zß-ÿ]{2} [a-zß-ÿ]{2}", match.string) and any(
            not known.issuperset(pair) for pair in _SHOUTING.findall(nearby)
        )
        if (
            shouted
            and (common or word in tables.shouted_initialisms)
            and word not in tables.kept_initialisms
        ):
            return match[0].lower()
        if word in tables.spelled_initialisms:
            return as_letters(word) + ending
        if word in tables.initialisms or (word in tables.regions and not common) or ending == "s":
            return None
        if not shouted and f"({word})" in nearby and not common:  # it is being defined
            return None
        sayable = sayable_start.match(word) and (len(word) > 3 or shouted)
        return match[0].lower() if common or sayable or word.lower() in tables.short_words else None

    def read_letter(match: Match) -> str | None:
        """Lower the article in "ISSUED A WARNING", but not the letter in "GATE A CLOSED"."""
        letter = match[0].lower()
        is_word = letter in tables.cues.determiner and word_before(match) not in tables.cues.label
        return letter if is_word else None

    shouted_letter = rf"(?<=[{CAPITALS}]{{2}} )[{CAPITALS}](?= [{CAPITALS}]{{3}})"
    yield Rule(shouted_letter, read_letter, f"[{CAPITALS}]{{3}}")
    yield Rule(
        rf"(?<!\w)(?<!\w\.)([{CAPITALS}]{{2,}})(s|'[A-Z]{{1,2}})?(?!\w)",
        read,
        f"[{CAPITALS}]{{2}}",
    )
