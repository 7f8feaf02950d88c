"""The configuration's keys, types and defaults. `config/example.yaml` explains each key."""

from typing import Annotated, Any

from msgspec import Meta, Struct, field

from utterd.config.validation import OpenSection
from utterd.engines import Device, declared_options
from utterd.frontends.limits import Limits
from utterd.speech.options import DEADLINE_SECONDS, LONGEST_DEADLINE_SECONDS, Gaps, WorkerOptions
from utterd.text.items import FASTEST, HIGHEST, LOUDEST, LOWEST, SLOWEST

VERSION = 1

_Pause = Annotated[float, Meta(ge=0, le=10)]
_Rate = Annotated[float, Meta(ge=SLOWEST, le=FASTEST)]
_Temperature = Annotated[float, Meta(ge=0, le=5)]
_Size = Annotated[int, Meta(ge=1, le=10**9)]
_Timeout = Annotated[float, Meta(ge=0.1, le=10**6)]


class NamedVoiceSection(OpenSection):
    voice: str
    speaker: str | None = None
    rate: _Rate = 1.0
    pitch: Annotated[float, Meta(ge=LOWEST, le=HIGHEST)] = 1.0
    volume: Annotated[float, Meta(ge=0, le=LOUDEST)] = 1.0
    temperature: _Temperature | None = None
    lead_in: _Pause | None = None
    tail: _Pause | None = None

    @classmethod
    def option_types(cls) -> dict[str, Any]:
        spans = declared_options().items()
        return {
            name: bool if isinstance(low, bool) else Annotated[float, Meta(ge=low, le=high)]
            for name, (low, high) in spans
        }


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
    deadline_seconds: Annotated[float, Meta(ge=0.05, le=LONGEST_DEADLINE_SECONDS)] = (
        DEADLINE_SECONDS
    )
    client_queue_bytes: _Size = Limits.client_queue_bytes
    total_queue_bytes: _Size = Limits.total_queue_bytes
    models: Annotated[int, Meta(ge=1, le=1000)] = WorkerOptions.max_models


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
    detect_language: bool = True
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
    http: list[str] = []
    http_key: str | None = None
    http_hosts: list[str] = []
    http_origins: list[str] = []
    program_name: str = "utterd"
    voice_folders: list[str] = []
    speaker: str | None = None
    rate: _Rate = 1.0
    temperature: _Temperature | None = None
    chimes: str | None = None
    debug: bool = False
