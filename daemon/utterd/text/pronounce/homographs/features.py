"""Describes a homograph's surroundings as named numbers, for which the senses have weights."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from utterd.text.pronounce.homographs.grammar import Gap, GrammarModel, ending
from utterd.text.pronounce.homographs.senses import Sense
from utterd.text.pronounce.homographs.tokens import Token

_REACH = 12  # tokens on each side that can show the topic or the tense
_CLOSED_CLASSES = {
    "article": "a an the another each every no",
    "possessive": "my your his its our their whose 's",
    "pointer": "this that these those all some any both",
    "subject": "i we they you",
    "singular": "he she it who",
    "object": "me him us them her myself yourself itself themselves everything something",
    "modal": "will would can could shall should may might must 'll 'd ca wo cannot please let",
    "do": "do does did",
    "be": "am is are was were be been being 'm 're",
    "have": "have has had having 've",
    "to": "to",
    "preposition": "of in on at for with by from into over under about after before during "
    "without between through against per as than",
    "particle": "up down out off away back around",
    "conjunction": "and or but",
    "question": "what which when where why how if whether because while",
    "adverb": "not n't also never always just already often usually still then now only even "
    "ever first really actually finally recently later automatically",
    "degree": "very too so quite more most less fairly",
    "number": "one two three four five six seven eight nine ten eleven twelve fifteen twenty "
    "thirty forty fifty sixty seventy eighty ninety hundred thousand million",
    "pause": ", ; : -",
    "stop": ". ! ?",
}
_CLASS_OF = {word: name for name, words in _CLOSED_CLASSES.items() for word in words.split()}
_PAST = frozenset(
    "was were had did yesterday ago last earlier said went came took got made saw wrote sat told "
    "thought found gave left knew began became heard felt sent stood spoke".split()
)


class Features(NamedTuple):
    """`syntax` can mean the same for any word; `topic` says something only of a given one."""

    gap: Gap
    syntax: dict[str, float]
    topic: dict[str, float]


def describe(tokens: Sequence[Token], at: int, grammar: GrammarModel) -> Features:
    gap = grammar.predict(tokens, at)
    before, after = tokens[max(0, at - _REACH) : at], tokens[at + 1 : at + 1 + _REACH]
    syntax = dict.fromkeys(_neighbours(before, tokens[at], after, grammar), 1.0)
    syntax |= {f"class {name}": math.log(p + 0.003) / 3 + 1 for name, p in gap.classes.items()}
    syntax |= {f"hidden {n}": value / 4 for n, value in enumerate(gap.hidden) if value}
    return Features(gap, syntax, topic_features([*before, *after], grammar))


def topic_features(tokens: Sequence[Token], grammar: GrammarModel) -> dict[str, float]:
    features = {}
    for token in tokens:
        if token.lower not in _CLASS_OF:
            features[f"near {token.lower.removesuffix('s')}"] = 1.0
            if (cluster := grammar.cluster(token)) is not None:
                features[f"near cluster {cluster}"] = 1.0
    return features


def _neighbours(
    before: Sequence[Token], token: Token, after: Sequence[Token], grammar: GrammarModel
) -> list[str]:
    edge = Token("^", "^", 0, 0)
    l2, l1 = [edge, edge, *before][-2:]
    r1, r2 = [*after, edge, edge][:2]
    cl2, cl1, cr1, cr2 = map(_word_class, (l2, l1, r1, r2))
    shape = token.shape if before else "first"
    earlier = [_word_class(t) for t in reversed(before)]
    past_adverbs = next((name for name in earlier if name not in ("adverb", "-ly")), "^")
    auxiliary = next((name for name in earlier if name in ("modal", "do", "be", "have", "to")), "")
    is_past = any(t.lower in _PAST or t.lower.endswith("ed") for t in (*before, *after))
    return [
        "bias",
        f"form {token.lower[-1]}",
        f"shape {shape}",
        f"shapes {l1.shape if len(before) > 1 else '^'} {shape} {r1.shape}",
        f"l1 {l1.lower}",
        f"l2 {l2.lower}",
        f"r1 {r1.lower}",
        f"r2 {r2.lower}",
        f"l2 l1 {l2.lower} {l1.lower}",
        f"r1 r2 {r1.lower} {r2.lower}",
        f"l1 r1 {l1.lower} {r1.lower}",
        f"l1 cluster {grammar.cluster(l1)}",
        f"r1 cluster {grammar.cluster(r1)}",
        f"cl1 {cl1}",
        f"cr1 {cr1}",
        f"cl2 cl1 {cl2} {cl1}",
        f"cl1 cr1 {cl1} {cr1}",
        f"cr1 cr2 {cr1} {cr2}",
        f"cl1 cr1 cr2 {cl1} {cr1} {cr2}",
        f"cl1 r1 {cl1} {r1.lower}",
        f"past adverbs {past_adverbs}",
        f"auxiliary {auxiliary}",
        f"auxiliary cl1 {auxiliary} {cl1}",
        f"past {is_past}",
        f"past cl1 {is_past} {cl1}",
    ]


def _word_class(token: Token) -> str:
    """Return a closed class, or else an ending that hints at an open one."""
    if token.lower in _CLASS_OF or token.lower == "^":
        return _CLASS_OF.get(token.lower, "^")
    return next((f"-{end}" for end in ("ly", "ed", "ing", "s") if token.lower.endswith(end)), "-")


def evidence(features: Features, first: Sense, sense: Sense) -> dict[str, float]:
    """Return what speaks for `sense` against `first`, under the names of its weights.

    Each feature has a weight for this sense alone. Where the choice is verb or not, or name or
    not, the syntax also has weights that all such choices share.
    """
    own = sense.key
    named = {f"{own}|{name}": x for name, x in (features.syntax | features.topic).items()}
    fit = [sum(features.gap.classes[name] for name in s.classes) + 0.001 for s in (sense, first)]
    named["fit|"] = named[f"{own}|fit"] = math.log(fit[0] / fit[1]) / 3
    if sense.classes[0] in "VD" and not set(first.classes) & set("VD"):
        shared = f"verb{ending(sense.word)}"
    elif sense.classes == "P":
        shared = "name"
    else:
        return named
    return named | {f"{shared}|{name}": x for name, x in features.syntax.items()}
