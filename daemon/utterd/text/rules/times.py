"""Times of day, and durations."""

import re
from collections.abc import Iterator

from utterd.text.languages import Language
from utterd.text.rule import Match, Rule
from utterd.text.rules.context import (
    DIGIT,
    END,
    START,
    any_of,
    text_after,
    text_before,
    with_full_stop,
    word_after,
    word_before,
    words_around,
    words_before,
)
from utterd.text.rules.numerals import count, read_whole

_HOUR = r"(?P<hour>[01]?\d|2[0-4])"
_PLAYER = re.compile(r"(?<![\d:])(?:00|\d):\d\d(?::\d\d)? ?/ ?\d+:\d\d|\d:\d\d ?/ ?[3-9]\d:\d\d")
"""Matches a media player's position and total length, as in "1:05 / 3:20"."""
_NO_CLOCK_BEFORE = re.compile(r"(?:\d:\d\d ?(?:\w+|-) ?\d\d?:\d\d \(|\(\d+\+|:[^\s:]*:)$")
"""Matches the text before digits that only look like a time of day.

Examples are the length in "9:00 - 9:30 (00:30)", "(2+00:30)", and a field between colons.
"""
_SIXTY = r"[0-5]\d"


def read_clock(
    language: Language, hour: int, minute: int, second: str | None = None, half: str | None = None
) -> str:
    words = language.grammar.clock(hour, minute, half and f"{half[0].upper()}M")
    if second and int(second):
        words += f" {language.phrases.and_} {read_duration(language, [('s', second)])}"
    return words


def read_duration(language: Language, parts: list[tuple[str, str]], before: str = "") -> str:
    """Read (unit, digits) pairs, leaving out those that are zero."""
    spoken = [(unit, int(digits)) for unit, digits in parts if int(digits)] or [(parts[-1][0], 0)]
    *most, last = (
        count(str(n), language.tables.units[unit], language, before=before) for unit, n in spoken
    )
    return f"{' '.join(most)} {language.phrases.and_} {last}" if most else last


def range_rules(language: Language) -> Iterator[Rule]:
    """Read the dash of "8h30-12h", which would pass for that of a part's name."""
    hour = rf"[012]?\d(?:{language.formats.hour_mark})"
    yield Rule(
        rf"{START}({hour}(?:{_SIXTY})?) ?[-–] ?(?={hour}(?:{_SIXTY})?(?!\w))",
        lambda match: f"{match[1].rstrip()} {language.phrases.to} ",
        "[-–]",
    )
    if language.formats.dotted_times:  # in "10.00-13.30 Uhr", the last word settles both
        join = rf" ?[-–] ?| {any_of([language.phrases.to, language.phrases.and_])} "
        last = rf"[012]?\d\.{_SIXTY}(?:{language.formats.clock_word})(?!\w)"
        yield Rule(rf"{START}{_HOUR}\.(?={_SIXTY}(?:{join}){last})", r"\1:", r"\d\.\d\d")


def rules(language: Language) -> Iterator[Rule]:
    cues, tables, formats = language.cues, language.tables, language.formats
    spans = {unit: unit for unit in ("d", "h", "min", "s")} | {"m": "min"}
    spans |= {alias: unit for alias, unit in tables.unit_aliases.items() if unit in spans.values()}
    span = rf"(\d{{1,4}}) ?({any_of(spans)})(?![^\W\d])"

    no_unit_next = re.compile(rf"[.,;:!?)]|$| {any_of(tables.function_words)}\b")

    of = any_of(filter(None, [language.phrases.of]))
    position = re.compile(rf"\d:\d\d {of} \d\d?:\d\d")

    join_ratio = f" {language.phrases.ratio or language.phrases.to} "

    calendar = language.weekday_names.keys() | language.month_numbers.keys()
    no_names = calendar | tables.function_words | cues.ratio | cues.weak_clock

    def says_clock(match: Match) -> bool:
        nearby = words_around(match, 8, 3)
        return not nearby.isdisjoint(cues.weak_clock) or not calendar.isdisjoint(
            words_before(match, 3)
        )

    def follows_a_name(match: Match) -> bool:
        word = re.search(r"\b([A-Z][a-z]+)\.? $", text_before(match))
        named = word and language.looks_like_a_name(word[1]) and word[1].lower() not in no_names
        return bool(named) or word_before(match) in cues.verse

    def may_be_a_pair(match: Match) -> bool:
        """Tell whether "19:14" could be a verse or a score. As written it is right either way."""
        scored = not (cues.rating | cues.result | cues.ratio).isdisjoint(words_before(match, 3))
        scored |= word_before(match) in cues.article | cues.elapsed  # "a 16:10 screen"
        scored |= bool(re.search(r"\d:\d\d ?/ ?$", text_before(match)))  # a recording's length
        return follows_a_name(match) or (scored and not says_clock(match))

    def read_lap(match: Match) -> str:
        minutes = count(match[1], tables.units["min"], language)
        return f"{minutes} {language.phrases.and_} {count(match[2], tables.units['s'], language)}"

    def read_with_half(match: Match) -> str:
        hour, minute = int(match["hour"]), int(match["minute"] or 0)
        words = read_clock(language, hour, minute, match["second"], match["half"])
        return with_full_stop(words, match) + " " * text_after(match)[:1].isalpha()

    def is_a_length(match: Match) -> bool:
        """Tell whether hours, minutes and seconds are a length of time, with no word like "timer".

        Programs pad the hour of a time of day with a zero. Python does not pad that of a length.
        """
        hours, previous = match[1], word_before(match)
        if word_after(match) in cues.after_duration:
            return True
        is_scheduled = not cues.scheduled.isdisjoint(words_around(match, 6, 2))
        if previous in cues.lasting and not is_scheduled:
            return len(hours) == 1 or hours == "00" or previous not in cues.clock
        if hours == "0" or (len(hours) == 1 and re.search(r"\.\d{6}$", match[0])):
            return previous not in cues.clock
        is_bare = previous not in cues.clock and not re.search(r"\d,? $", text_before(match))
        return (len(hours) == 1 or (hours == "00" and is_bare)) and not says_clock(match)

    def is_a_ratio(match: Match) -> bool:
        """Tell "Maßstab 1:50" and "ein 21:19-Sieg" from a time of day."""
        previous, compound = word_before(match), re.match(r"-(\w+)", text_after(match))
        if compound and compound[1].lower().endswith(tuple(cues.score)):
            return True
        if previous in cues.clock or match[1][0] == "0" != match[1] or match[2][0] == "0":
            return False
        is_scored = language.phrases.ratio and not cues.score.isdisjoint(words_around(match, 3, 2))
        return previous in cues.ratio or bool(is_scored and not says_clock(match))

    def read_colons(match: Match) -> str | None:
        first, second, third = match.groups()
        if not third and is_a_ratio(match):
            return join_ratio.join(read_whole(n, language) for n in (first, second))
        cued = word_before(match) in cues.clock
        timed = not cued and not words_around(match, 4, 2).isdisjoint(cues.duration)
        timed |= bool(_PLAYER.search(match.string) or position.search(match.string))
        timed |= bool(third) and is_a_length(match)
        if third and (timed or int(first) > 24 or word_before(match) in cues.countdown):
            parts = [("h", first), ("min", second), ("s", third)]
            return read_duration(language, parts, text_before(match))
        if timed and (word_before(match) != "for" or int(first) > 24):
            return read_duration(language, [("min", first), ("s", second)])
        if int(first) > 24:
            return read_duration(language, [("min", first)]) if second == "00" else None
        if int(first) > 12 and int(second) and not third and may_be_a_pair(match):
            return f"{read_whole(first, language)} {read_whole(second, language)}"
        if not third and _NO_CLOCK_BEFORE.search(text_before(match)):
            return f"{read_whole(first, language)} {read_whole(second, language)}"
        on_the_clock = formats.zero_hour or cues.oclock.intersection(words_before(match, 2))
        if first == "0" and not (third or on_the_clock):  # "0:45" may also be a number of seconds
            return f"{read_whole(first, language)} {read_whole(second, language)}"
        return read_clock(language, int(first), int(second), third)

    def read_dotted(match: Match) -> str | None:
        """Read "klokken 8", and "14.30" unless a unit shows it to be a sensor's decimal."""
        cued = cues.oclock.intersection(words_before(match, 2))
        no_unit = no_unit_next.match(text_after(match))
        padded = len(match["hour"]) == 2 and match["hour"][0] == "0"
        likely = padded or says_clock(match) or word_before(match) in cues.clock
        if not (cued or (match["minute"] and no_unit and likely)):
            return None
        return read_clock(language, int(match["hour"]), int(match["minute"] or 0), match["second"])

    def read_marked(match: Match) -> str:
        """Read a time that a word or letter shows to be one, as in "14:35 Uhr" and "14h35"."""
        return read_clock(language, int(match["hour"]), int(match["minute"]), match["second"])

    def read_hours(match: Match) -> str:
        parts = [("h", match[1]), ("min", match[2])]
        return with_full_stop(read_duration(language, parts, text_before(match)), match)

    def read_minutes(match: Match) -> str:
        parts = [("min", match[1]), ("s", match[2])]
        return with_full_stop(read_duration(language, parts, text_before(match)), match)

    def read_spans(match: Match) -> str | None:
        parts = [(spans[unit], digits) for digits, unit in re.findall(span, match[0])]
        if len({unit for unit, _ in parts}) < len(parts):
            return None
        if ". " in match[0] and int(parts[-1][1]) >= 60:  # the next sentence
            return None
        return with_full_stop(read_duration(language, parts, text_before(match)), match)

    def read_ratio(match: Match) -> str:
        like_a_time = re.fullmatch(rf"\d\d+:{_SIXTY}", match[0]) and int(match[1]) > 24
        is_field = text_before(match).endswith(":") or re.match(r":\S", text_after(match))
        unlike_a_ratio = like_a_time or is_field or follows_a_name(match)
        is_pair = unlike_a_ratio and cues.ratio.isdisjoint(words_around(match, 4, 2))
        join = " " if is_pair else join_ratio
        return join.join(read_whole(n, language) for n in match.groups())

    minutes = rf"(?:[:.](?P<minute>{_SIXTY})(?:[:.](?P<second>{_SIXTY}))?)?"
    yield Rule(rf"{START}{_HOUR}{minutes} ?(?P<half>{formats.half_day})", read_with_half, DIGIT)
    for shape in (
        rf"(?P<minute>{_SIXTY})(?P<second>) ?(?P<half>[AP]M\b|[ap]m\b|[ap]\.m\.)",  # "545 PM"
        rf":(?P<minute>{_SIXTY})(?P<second>)(?P<half>{formats.short_half_day})\b",
    ):
        yield Rule(
            rf"{START}(?P<hour>1[0-2]|0?[1-9]){shape}", read_with_half, r"\d[apAP]|\d{3} [apAP]"
        )
    yield Rule(rf"{START}(\d{{1,3}}):({_SIXTY})(?:{formats.duration_word})(?!\w)", read_hours, ":")
    short_minutes = [short for short, unit in spans.items() if unit == "min" and short != "m"]
    minute = any_of([*short_minutes, tables.units["min"].many])
    yield Rule(rf"{START}(\d{{1,3}}):({_SIXTY}) ?{minute}\b\.?", read_minutes, ":")
    minute_words = any_of([*spans, tables.units["min"].one, tables.units["min"].many])
    mark = "[:.]" if formats.dotted_times else ":"
    for shape in (
        rf"{mark}(?P<minute>{_SIXTY})(?::(?P<second>{_SIXTY}))?(?:{formats.clock_word})(?!\w)",
        rf"(?:{formats.hour_mark})(?P<minute>{_SIXTY})(?P<second>){END}(?! ?{minute_words}\b)",
    ):
        yield Rule(rf"{START}{_HOUR}{shape}", read_marked, r"\d\d")
    yield Rule(rf"{START}(\d{{1,3}}):({_SIXTY})(?::({_SIXTY})(?:\.\d+)?)?{END}", read_colons, ":")
    yield Rule(rf"{START}([1-5]?\d):(?=\d\d\.)0?(\d\d?\.\d{{1,3}}){END}", read_lap, r":\d\d\.")
    if formats.dotted_times:
        yield Rule(rf"{START}{_HOUR}{minutes}{END}", read_dotted, DIGIT)
    yield Rule(rf"{START}{span}(?:\.?,? ?{span})+\.?", read_spans, DIGIT)
    yield Rule(rf"{START}(\d{{1,4}}):(\d{{1,4}}){END}", read_ratio, ":")
