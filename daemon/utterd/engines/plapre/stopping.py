"""Decides when to stop the language model, which may loop or fail to end a sentence."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from utterd.engines.llm.sampling import Logits
from utterd.engines.protocol import Options

_LOOP_CODES = 50  # two seconds: the silence before a sentence can repeat itself for 1.4
_LOOP_TURNS = 3
_LONGEST_PERIOD = 50


@dataclass(frozen=True)
class Habits:
    temperature: float
    repetition_penalty: float
    end_boost: float
    stuck_codes: int
    """This many equal codes in a row end the sentence."""

    def with_options(self, options: Options) -> "Habits":
        given = dict(options)
        return replace(
            self,
            repetition_penalty=given.get("repetition_penalty", self.repetition_penalty),
            end_boost=given.get("end_boost", self.end_boost),
        )

    def adjust(self, logits: Logits, codes: Sequence[int], text_tokens: int) -> None:
        """Apply the penalty and boost in place. `logits` has each code's, then the end token's."""
        if self.end_boost:
            logits[-1] += self.end_boost * max(0, len(codes) - max(15 * text_tokens, 50))
        if self.repetition_penalty != 1 and codes:
            used, penalty = logits[codes], self.repetition_penalty
            logits[codes] = np.where(used > 0, used / penalty, used * penalty)

    def looping_codes(self, codes: Sequence[int]) -> int:
        """If the codes end in a loop, return how many of them only repeat its first turn."""
        for period in range(1, min(_LONGEST_PERIOD, len(codes) - 1) + 1):
            span = self.stuck_codes if period == 1 else max(_LOOP_CODES, _LOOP_TURNS * period)
            if (
                codes[-1] == codes[-1 - period]
                and len(codes) >= span
                and codes[-span:-period] == codes[period - span :]
            ):
                return span - period
        return 0


NATURAL = Habits(temperature=0.7, repetition_penalty=1, end_boost=0, stuck_codes=_LOOP_CODES)
FORCED = Habits(temperature=0.6, repetition_penalty=1.3, end_boost=2, stuck_codes=8)
"""The model card's settings, for a graph with the wrong rotary base. They can cut off words."""


def code_budget(text: str) -> int:
    """Return the most codes allowed: three seconds for silences, plus twice the speech's time."""
    return 75 + round(3.5 * len(text))
