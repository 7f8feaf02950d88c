"""Shows on a terminal how far `utterd say` has got."""

from collections.abc import AsyncGenerator, AsyncIterable

from utterd.progress import progress_bar
from utterd.speech import PCM_WIDTH, Audio, SpeechEvent, Started, TextStream, Word

_LONG_SECONDS = 1
_SECONDS_WRITTEN = "{n:.0f} s of speech written in {elapsed}"
_SHARE_SPOKEN = "{percentage:3.0f}%|{bar}| {remaining} left"


async def with_progress(
    events: AsyncIterable[SpeechEvent], text: TextStream | None, *, is_written: bool
) -> AsyncGenerator[SpeechEvent, None]:
    """Pass the speech on, and show its progress once the work has taken a while.

    That is the share of `text` that is spoken, as soon as its length and a word's place are known.
    Until then it is the length of the speech, if that `is_written` to a file.
    """
    bar = progress_bar(bar_format=_SECONDS_WRITTEN, delay=_LONG_SECONDS, miniters=0)
    counts_text = False
    try:
        async for event in events:
            if isinstance(event, Started):
                bytes_per_second = event.sample_rate * PCM_WIDTH
            elif isinstance(event, Audio) and is_written and not counts_text:
                bar.update(len(event.pcm) / bytes_per_second)
            elif isinstance(event, Word) and counts_text:
                bar.update(max(0, event.end_offset - bar.n))
            elif isinstance(event, Word) and text and text.closed:
                bar.close()
                # Timed from here, so that loading the voice does not count towards the pace.
                bar = progress_bar(
                    bar_format=_SHARE_SPOKEN,
                    total=text.chars,
                    initial=event.end_offset,
                    delay=_LONG_SECONDS,
                    miniters=0,
                    smoothing=0,
                )
                counts_text = True
            yield event
    finally:
        bar.close()
