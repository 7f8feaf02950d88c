"""Abbreviated weekdays."""

import re
from collections.abc import Iterator

from utterd.text.languages import Language
from utterd.text.marked import Match, Rule
from utterd.text.rules.context import any_of, text_after, with_full_stop, word_before


def rules(language: Language) -> Iterator[Rule]:
    tables = language.tables

    def read_weekday(match: Match) -> str | None:
        written = match[1]
        if not language.is_short_calendar_word(written):
            return None
        if written.lower() in tables.also_words and not _in_calendar(match, language):
            return None
        return with_full_stop(language.weekday_names[written.lower()], match)

    yield Rule(rf"\b((?i:{any_of(language.weekday_names)}))\b(?!')\.?", read_weekday)


def _in_calendar(match: Match, language: Language) -> bool:
    """Tell "Sat 3 May" and "Mon to Sat" from "Sat down" and "the Sun"."""
    neighbours = re.findall(r"\w+", text_after(match).lower())[:2]
    before = re.findall(r"\w+", match.string[max(0, match.start() - 20) : match.start()].lower())
    joins = {language.phrases.to, language.phrases.and_}
    nearest = [next((w for w in side if w not in joins), "") for side in (neighbours, before[::-1])]
    if any(word in language.weekday_names for word in nearest):
        return True
    if nearest[0] in (language.phrases.the, language.phrases.at_time):
        nearest[0] = "".join(neighbours[1:])
    dated = nearest[0][:1].isdigit() or nearest[0] in language.month_numbers
    announced = word_before(match) in language.cues.weekday
    return (dated and (match[0].endswith(".") or match[1].istitle())) or announced
