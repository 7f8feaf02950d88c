"""Reads compass points and postal abbreviations, where context shows that they are such."""

import re
from collections.abc import Iterator

from utterd.text.languages import Language
from utterd.text.rule import Match, Rule
from utterd.text.rules.context import (
    any_of,
    is_last,
    text_before,
    with_full_stop,
    word_after,
    words_before,
)
from utterd.text.rules.numerals import as_letters, read_digits, read_whole


def rules(language: Language) -> Iterator[Rule]:
    tables, cues = language.tables, language.cues
    points, point = tables.compass, any_of(tables.compass)
    street = any_of([*tables.streets, *tables.streets.values(), *tables.other_streets])

    after_street = re.compile(rf"\b{street}\.? $")

    initial = any_of({written[0] for written in points})

    def read_bearing(match: Match) -> str | None:
        written = match[0]
        if len(written) == 1 and re.search(r"\d ?$|°$", text_before(match)):
            return None  # "60 W"
        if len(written) == 3 and written.lower() not in tables.also_words:
            return points[written]
        if len(written) == 2 and after_street.search(text_before(match)):
            return points[written]
        reach = {1: 3, 2: 5}.get(len(written), 12)
        nearby = [*words_before(match, reach), word_after(match).lower()]
        return None if cues.bearing.isdisjoint(nearby) else points[written]

    def read_region(match: Match) -> str | None:
        """Expand a state's abbreviation only before a postcode: "Berlin, DE" is not in Delaware."""
        if match["code"]:
            return f"{match[1]}{tables.regions[match[2]]} {read_digits(match['code'], language)}"
        following = word_after(match)
        offers_a_choice = following.istitle() or following in cues.place | cues.determiner
        is_state = "," in match[1] or (follows_a_place_cue(match) and not offers_a_choice)
        return match[1] + as_letters(match[2]) if is_state else None

    def follows_a_place_cue(match: Match) -> bool:
        """Say whether a word such as "near" leads up to the name at or before the match."""
        lead = re.sub(r"(?:[A-Z][a-z]+\.?,? )+$", "", text_before(match))
        return "".join(lead.lower().split()[-1:]) in cues.place

    def read_short_region(match: Match) -> str | None:
        """Tell "Peoria, Ill., on Monday" from "Thanks, Pa."."""
        is_a_word = match[1].lower() in tables.also_words
        if is_a_word and is_last(match) and not follows_a_place_cue(match):
            return None
        if not re.search(r"[A-Z][a-z]+, $|\b[DRI]-$", text_before(match)):
            return None
        return with_full_stop(tables.short_regions[match[1]], match)

    def read_postcode(match: Match) -> str:
        def read_part(part: str) -> str:
            if part.isalpha():
                return as_letters(part)
            return (read_whole if len(part) < 3 else read_digits)(part, language)

        groups = (re.findall(r"\d+|\D+", group) for group in match[0].split())
        # On its own "A" is read as the article, but not when tied to the next word.
        return ", ".join(" ".join(map(read_part, group)).replace("A ", "A-") for group in groups)

    yield Rule(rf"\b(?:{language.formats.postcode})\b(?![.,]\d)", read_postcode, r"\d ?[A-Z]")
    if tables.short_regions:
        short = any_of(tables.short_regions)
        yield Rule(rf"(?:(?<=, )|(?<=-))({short})\.", read_short_region, r"[ -][A-Z][a-zV.]{1,4}\.")
    if points:
        yield Rule(
            rf"(?<=\d )({point})\.?(?= (?:(?:[A-Z]\w*|\d+[a-z]{{2}}) ){{1,3}}{street}\b)",
            lambda match: points[match[1]],
            rf"\d {initial}",
        )
        yield Rule(
            rf"(?<=\d°)( ?)({point})\b|(?<=\d° )()({point})\b",
            lambda match: f" {points[match[2] or match[4]]}",
            "°",
        )
        yield Rule(rf"(?<![\w./'&-]){point}(?![\w/'&-]|\.\w)", read_bearing, initial)
    if tables.regions:
        yield Rule(
            rf"(, {any_of(tables.regions.values())}\.? )(\d{{5}}(?:-\d{{4}})?)\b(?![.,]\d| [a-z])",
            lambda match: match[1] + read_digits(match[2], language),
            r" \d{5}",
        )
        yield Rule(
            rf"\b([A-Z][a-z]+,? )({any_of(tables.regions)})\b"
            r"(?: (?P<code>\d{5}(?:-\d{4})?)\b)?",
            read_region,
            "[A-Z]{2}",
        )
