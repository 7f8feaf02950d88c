"""Works out by when the next sound of a screen reader's sentence must come."""

from utterd.speech.workers.scheduler import PlaybackClock


class SoundDeadline:
    """Gives a sentence one allowance of silence for its start, and one for all of its stalls.

    Silence counts only once the listener has played all the audio that it was sent.
    """

    def __init__(self, allowance: float, clock: PlaybackClock, now: float) -> None:
        self._allowance, self._clock = allowance, clock
        self._has_started = False
        self.due = self._latest(now)

    def note_sent(self, audio_seconds: float, offered: float, now: float) -> None:
        """Note a sound that was `offered` to the listener, and has now been taken.

        A listener that is slow to take it has plenty left to play, so that time does not count.
        """
        extended = self.due + audio_seconds + now - offered
        is_first = audio_seconds and not self._has_started
        self.due = self._latest(now) if is_first else min(extended, self._latest(now))
        self._has_started = self._has_started or bool(audio_seconds)

    def _latest(self, now: float) -> float:
        return now + self._clock.seconds_in_hand(now) + self._allowance
