"""Translates between Wyoming's events and the pipeline's types.

What Wyoming has no field for travels in `data["utterd"]`, which other servers ignore.
"""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

import msgspec
from wyoming.audio import AudioChunk, AudioStart
from wyoming.event import Event
from wyoming.info import Attribution, Info, TtsProgram, TtsVoice, TtsVoiceSpeaker

from utterd import __version__
from utterd.frontends.wyoming.framing import ProtocolError
from utterd.speech.request import PCM_WIDTH, Audio, Delivery, Priority, SpeechEvent, Started
from utterd.text.items import Mark, Prosody
from utterd.text.tags import base_language
from utterd.text.verbosity import Capitals, Punctuation, Verbosity
from utterd.voices.builtin import ESPEAK
from utterd.voices.store import InstalledVoice

MARK = "utterd-mark"
STATUS = "utterd-status"


class _Extras(msgspec.Struct, omit_defaults=True):
    priority: Literal["interactive", "background"] = "background"
    seed: Annotated[int, msgspec.Meta(ge=0, le=2**63 - 1)] = 0
    temperature: Annotated[float, msgspec.Meta(ge=0, le=5)] | None = None
    rate: Annotated[float, msgspec.Meta(ge=0.1, le=10)] = 1.0
    pitch: Annotated[float, msgspec.Meta(ge=0.1, le=10)] = 1.0
    volume: Annotated[float, msgspec.Meta(ge=0, le=4)] = 1.0
    spell: bool = False
    literal: bool = False
    punctuation: Punctuation = "none"
    capitals: Capitals = "none"
    raw: bool = False


def delivery_from(data: dict[str, Any]) -> Delivery:
    try:
        extras = msgspec.convert(data.get("utterd") or {}, _Extras)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise ProtocolError(f'The "utterd" options are wrong: {str(error)[:200]}') from None
    options = msgspec.structs.asdict(extras)
    options["priority"] = Priority[extras.priority.upper()]
    for field, group in ("prosody", Prosody), ("verbosity", Verbosity):
        options[field] = group(**{key: options.pop(key) for key in vars(group())})
    voice = data.get("voice")
    if not isinstance(voice, dict):
        voice = {"name": voice}
    name, speaker, language = (voice.get(key) for key in ("name", "speaker", "language"))
    return Delivery(
        voice=name if isinstance(name, str) else None,
        speaker=str(speaker) if isinstance(speaker, str | int) else None,
        language=language if isinstance(language, str) else None,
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


def speech_to(event: SpeechEvent, sample_rate: int) -> Event:
    match event:
        case Started(voice=voice):
            start = AudioStart(sample_rate, PCM_WIDTH, 1).event()
            start.data["utterd"] = {"voice": voice}
            return start
        case Audio(pcm):
            return AudioChunk(sample_rate, PCM_WIDTH, 1, pcm).event()
        case Mark(name):
            return Event(MARK, {"name": name})


def speech_from(event: Event) -> SpeechEvent | None:
    if event.type == "audio-start":
        return Started(event.data["rate"], event.data["utterd"]["voice"])
    if event.type == "audio-chunk" and event.payload:
        return Audio(event.payload)
    return Mark(event.data["name"]) if event.type == MARK else None


def info(voices: Sequence[InstalledVoice]) -> Event:
    program = TtsProgram(
        name="utterd",  # becomes the entity's id, so it must never change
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
        # A pipeline that Home Assistant makes by itself takes the description that sorts first.
        description=f"~ {voice.name}" if voice.name.startswith(ESPEAK) else voice.name,
        attribution=Attribution(voice.record.publisher, voice.record.url),
        installed=True,
        version=None,
        languages=list(dict.fromkeys(spellings)),
        speakers=[TtsVoiceSpeaker(name) for name in voice.model.info.speakers] or None,
    )
