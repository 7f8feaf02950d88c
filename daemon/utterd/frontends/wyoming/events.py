"""Translates between Wyoming's events and the pipeline's types.

What Wyoming has no field for travels in `data["utterd"]`, which other servers ignore.
"""

import sys
from collections.abc import Sequence
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from wyoming.audio import AudioChunk, AudioStart
from wyoming.error import Error
from wyoming.event import Event
from wyoming.info import Attribution, Info, TtsProgram, TtsVoice, TtsVoiceSpeaker

from utterd import __version__
from utterd.frontends.wyoming.framing import ProtocolError
from utterd.speech import (
    MAX_VOICE_CHARS,
    PCM_WIDTH,
    Audio,
    BadRequest,
    Busy,
    Capitals,
    Delivery,
    InstalledVoice,
    Item,
    Mark,
    Pause,
    Priority,
    Prosody,
    Punctuation,
    SpeechEvent,
    Started,
    UnknownVoice,
    UtterdError,
    Verbosity,
    Word,
    base_language,
    display_name,
)

MARK, WORD = "utterd-mark", "utterd-word"
STATUS = "utterd-status"
RELOAD, HEALTH = "utterd-reload", "utterd-health"
SHUTDOWN = Error("utterd is shutting down.", "shutdown").event()
INTERNAL_ERROR = Error("utterd failed unexpectedly. See its log.", "internal-error").event()

_ERROR_CODES = {
    "unknown-voice": UnknownVoice,
    "bad-request": BadRequest,
    "busy": Busy,
    "synthesis-failed": UtterdError,
}
_MAX_NAME_CHARS = 200
_MAX_FACTOR = 10.0
_Finite = Annotated[float, msgspec.Meta(ge=-sys.float_info.max, le=sys.float_info.max)]
_Options = TypeVar("_Options")


class _Extras(msgspec.Struct, omit_defaults=True):
    priority: Literal["interactive", "background"] = "background"
    seed: Annotated[int, msgspec.Meta(ge=0, le=2**63 - 1)] = 0
    temperature: Annotated[float, msgspec.Meta(ge=0, le=5)] | None = None
    rate: _Finite = 1.0
    pitch: _Finite = 1.0
    volume: _Finite = 1.0
    spell: bool = False
    literal: bool = False
    punctuation: Punctuation = "none"
    capitals: Capitals = "none"
    raw: bool = False
    sample_rate: int | None = None
    markup: bool = True
    strict: bool = False
    faithful: bool = False
    language_first: bool = False
    voice_type: Annotated[str, msgspec.Meta(max_length=_MAX_NAME_CHARS)] | None = None
    word_times: bool = False


class _ChunkExtras(msgspec.Struct):
    """What a chunk carries in place of text."""

    pause: Annotated[float, msgspec.Meta(ge=0, le=86_400)] | None = None
    mark: str | None = None


def _extras(data: dict[str, Any], kind: type[_Options]) -> _Options:
    try:
        return msgspec.convert(data.get("utterd") or {}, kind)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise ProtocolError(f'The "utterd" options are wrong: {str(error)[:200]}') from None


def delivery_from(data: dict[str, Any]) -> Delivery:
    extras = _extras(data, _Extras)
    options = msgspec.structs.asdict(extras)
    # The pipeline clamps each factor again, after applying the voice's own.
    for factor in vars(Prosody()):
        options[factor] = min(max(options[factor], 0.0), _MAX_FACTOR)
    if str(data.get("text_format")).lower() == "text":  # Home Assistant states no format
        options["markup"] = False
    options["priority"] = Priority[extras.priority.upper()]
    for field, group in ("prosody", Prosody), ("verbosity", Verbosity):
        options[field] = group(**{key: options.pop(key) for key in vars(group()) if key in options})
    voice = data.get("voice")
    if not isinstance(voice, dict):
        voice = {"name": voice}
    name, speaker, language = (voice.get(key) for key in ("name", "speaker", "language"))
    return Delivery(
        voice=name[: MAX_VOICE_CHARS + 1] if isinstance(name, str) else None,
        speaker=str(speaker)[:_MAX_NAME_CHARS] if isinstance(speaker, str | int) else None,
        language=language[:_MAX_NAME_CHARS] if isinstance(language, str) else None,
        **options,
    )


def delivery_to(delivery: Delivery) -> dict[str, Any]:
    fields = vars(delivery) | vars(delivery.prosody) | vars(delivery.verbosity)
    extras = {field: fields[field] for field in _Extras.__struct_fields__}
    return {
        "voice": {
            "name": delivery.voice,
            "speaker": delivery.speaker,
            "language": delivery.language,
        },
        "utterd": extras | {"priority": delivery.priority.name.lower()},
    }


def text_from(event: Event) -> str:
    text = event.data.get("text")
    if not isinstance(text, str):
        raise ProtocolError(f'A {event.type} event needs a "text" string.')
    return text


def item_from(chunk: Event) -> Item:
    text = text_from(chunk)
    extras = _ChunkExtras() if text else _extras(chunk.data, _ChunkExtras)
    if extras.mark is not None:
        return Mark(extras.mark)
    return text if extras.pause is None else Pause(extras.pause)


def item_to(item: Item) -> Event:
    if isinstance(item, str):
        return Event("synthesize-chunk", {"text": item})
    assert isinstance(item, Mark | Pause)  # only the HTTP front end has turns
    extras = {"mark": item.name} if isinstance(item, Mark) else {"pause": item.seconds}
    return Event("synthesize-chunk", {"text": "", "utterd": extras})


def error_to(error: UtterdError) -> Event:
    code = next(code for code, kind in _ERROR_CODES.items() if isinstance(error, kind))
    return Error(str(error), code).event()


def error_from(event: Event) -> UtterdError:
    return _ERROR_CODES.get(event.data.get("code", ""), UtterdError)(event.data["text"])


def speech_to(event: SpeechEvent, sample_rate: int) -> Event:
    match event:
        case Started(voice=voice):
            start = AudioStart(sample_rate, PCM_WIDTH, 1).event()
            start.data["utterd"] = {"voice": voice, "events": [MARK, WORD]}
            return start
        case Audio(pcm):
            return AudioChunk(sample_rate, PCM_WIDTH, 1, pcm).event()
        case Mark(name):
            return Event(MARK, {"name": name})
        case Word():
            return Event(WORD, dict(vars(event)))


def offers_words(start: Event) -> bool:
    """Say whether the server that sent this `audio-start` sends words when they are asked for."""
    return WORD in start.data.get("utterd", {}).get("events", ())


def speech_from(event: Event) -> SpeechEvent | None:
    if event.type == "audio-start":
        return Started(event.data["rate"], event.data.get("utterd", {}).get("voice", ""))
    if event.type == "audio-chunk" and event.payload:
        return Audio(event.payload)
    if event.type == WORD:
        return msgspec.convert(event.data, Word)
    return Mark(event.data["name"]) if event.type == MARK else None


def info(voices: Sequence[InstalledVoice], program_name: str = "utterd") -> Event:
    program = TtsProgram(
        name=program_name,  # becomes the entity's id in Home Assistant
        description="utterd",
        attribution=Attribution("utterd", ""),
        installed=True,
        version=__version__,
        voices=[_describe(voice) for voice in voices],
        supports_synthesize_streaming=True,
    )
    return Info(tts=[program]).event()


def _describe(voice: InstalledVoice) -> TtsVoice:
    # Home Assistant's tts.speak accepts only a spelling that is listed.
    spellings = [voice.language.replace("-", "_"), voice.language, base_language(voice.language)]
    return TtsVoice(
        name=voice.name,
        description=display_name(voice.name),
        attribution=Attribution(voice.record.publisher, voice.record.url),
        installed=True,
        version=None,
        languages=list(dict.fromkeys(spellings)),
        speakers=[TtsVoiceSpeaker(name) for name in voice.model.info.speakers] or None,
    )
