"""Abbreviated weekdays."""

import re
from collections.abc import Iterator

from utterd.text.languages import Language
from utterd.text.rule import Match, Rule
from utterd.text.rules.context import any_of, text_after, text_before, with_full_stop, word_before


def rules(language: Language) -> Iterator[Rule]:
    tables = language.tables

    def read_weekday(match: Match) -> str | None:
        written = match[1]
        if written.lower() in tables.also_words and not _in_calendar(match, language):
            return None
        return with_full_stop(language.weekday_names[written.lower()], match)

    yield Rule(
        rf"\b({any_of(language.short_forms(language.weekday_names))})\b(?!')\.?", read_weekday
    )


def _in_calendar(match: Match, language: Language) -> bool:
    """Tell "Sat 3 May" and "Mon to Sat" from "Sat down" and "the Sun"."""
    neighbours = re.findall(r"\w+", text_after(match).lower())[:2]
    before = re.findall(r"\w+", match.string[max(0, match.start() - 20) : match.start()].lower())
    joins = {language.phrases.to, language.phrases.and_}
    nearest = [next((w for w in side if w not in joins), "") for side in (neighbours, before[::-1])]
    if any(word in language.weekday_names for word in nearest):
        beside_its_name = re.search(r"(\w{4,}) $", text_before(match))  # "maandag zo" is no list
        return not (beside_its_name and beside_its_name[1].lower() in language.weekday_names)
    date = re.match(r" \d\d? (\w+)", text_after(match))
    if date and date[1].lower() in language.month_numbers:
        return True
    if re.match(r" \d\d?([-./])\d\d?\1\d{4}", text_after(match)):
        return True
    if len(match[1]) < 3 and not re.match(r",? \d\d?(?:[./:-]| \w+ \d{4})", text_after(match)):
        return match[0].endswith(".") and nearest[0][:1].isdigit()  # "So 5 Minuten"
    if nearest[0] in (language.phrases.the, language.phrases.at_time):
        nearest[0] = "".join(neighbours[1:])
    dated = nearest[0][:1].isdigit() or nearest[0] in language.month_numbers
    announced = word_before(match) in language.cues.weekday
    return (
        dated
        and (match[0].endswith(".") or match[1].istitle() or nearest[0] in language.month_numbers)
    ) or announced
