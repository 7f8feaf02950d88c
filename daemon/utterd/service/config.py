"""The configuration file as it is written. `config/config.yaml` explains each key."""

from typing import Annotated

from msgspec import Meta, Struct, field

from utterd.engines import Device
from utterd.frontends.wyoming.limits import Limits
from utterd.speech.options import Gaps, WorkerOptions
from utterd.text.items import FASTEST, HIGHEST, LOUDEST, LOWEST, SLOWEST

VERSION = 1

_Pause = Annotated[float, Meta(ge=0, le=10)]
_Size = Annotated[int, Meta(ge=1, le=10**9)]
_Timeout = Annotated[float, Meta(ge=0.1, le=10**6)]


class NamedVoiceSection(Struct):
    voice: str
    speaker: str | None = None
    rate: Annotated[float, Meta(ge=SLOWEST, le=FASTEST)] = 1.0
    pitch: Annotated[float, Meta(ge=LOWEST, le=HIGHEST)] = 1.0
    volume: Annotated[float, Meta(ge=0, le=LOUDEST)] = 1.0
    repetition_penalty: Annotated[float, Meta(ge=1, le=3)] | None = None
    end_boost: Annotated[float, Meta(ge=0, le=10)] | None = None


class PausesSection(Struct):
    clause: _Pause = Gaps.clause
    sentence: _Pause = Gaps.sentence
    paragraph: _Pause = Gaps.paragraph
    lead_in: _Pause = Gaps.lead_in
    tail: _Pause = Gaps.tail


class LimitsSection(Struct):
    header_bytes: _Size = Limits.header_bytes
    body_bytes: _Size = Limits.body_bytes
    text_chars: _Size = Limits.text_chars
    connections: _Size = Limits.connections
    idle_seconds: _Timeout = Limits.idle_seconds
    write_seconds: _Timeout = Limits.write_seconds
    step_seconds: _Timeout = WorkerOptions.step_seconds


class ScreenReaderSection(Struct):
    rate_boost: bool = False
    literal: bool = False


class Config(Struct):
    version: Annotated[int, Meta(ge=1, le=10**6)] = VERSION
    listen: list[str] = field(default_factory=lambda: ["tcp://127.0.0.1:10200"])
    allow: list[str] | None = None
    zeroconf: bool = True
    zeroconf_name: str | None = None
    dbus: bool = True
    voice: str | None = None
    languages: dict[str, str] = {}
    preload: list[str] = []
    unload_after_seconds: Annotated[float, Meta(ge=0, le=10**8)] = 1800.0
    device: Device = "auto"
    devices: dict[str, Device] = {}
    threads: Annotated[int, Meta(ge=1, le=256)] | None = None
    named_voices: dict[str, NamedVoiceSection] = {}
    lexicon: str | None = None
    literal: bool = False
    pauses: PausesSection = field(default_factory=PausesSection)
    limits: LimitsSection = field(default_factory=LimitsSection)
    screen_reader: ScreenReaderSection = field(default_factory=ScreenReaderSection)
