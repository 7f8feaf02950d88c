"""Counts how requests went, and for `--debug` logs a line on each. It never sees their text."""

import logging

from utterd.speech import Outcome

_log = logging.getLogger(__name__)


class RequestLog:
    def __init__(self) -> None:
        self.counts = dict.fromkeys(["spoken", "cancelled", "refused", "failed", "fell_back"], 0)
        """Totals since the daemon started. A request in `fell_back` is in another count too."""

    def show(self, is_shown: bool) -> None:
        """Turn the debug line on or off. Libraries' debug logs stay off, as they may quote text."""
        _log.setLevel(logging.DEBUG if is_shown else logging.NOTSET)

    def observe(self, outcome: Outcome) -> None:
        self.counts[outcome.result] += 1
        self.counts["fell_back"] += outcome.fell_back
        voice, seconds = outcome.voice or "none", outcome.first_audio_seconds
        _log.debug(
            "Request: voice %s, %d characters, %s, %s%s.",
            f"{outcome.named_voice} ({voice})" if outcome.named_voice else voice,
            outcome.text_chars,
            "no sound" if seconds is None else f"first sound after {1000 * seconds:.0f} ms",
            outcome.result,
            " with a fallback" * outcome.fell_back,
        )
