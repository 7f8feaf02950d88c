"""The settings in force: flags over `UTTERD_*` variables over the file over the defaults."""

import ipaddress
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from msgspec.structs import asdict, replace

from utterd import paths
from utterd.engines.protocol import Steering
from utterd.errors import UtterdError
from utterd.frontends.speechd.translate import ScreenReaderOptions
from utterd.frontends.wyoming.limits import Limits
from utterd.service.config import VERSION, Config
from utterd.service.schema import SettingError, conform
from utterd.service.sockets import check_uri
from utterd.speech.options import Gaps, NamedVoice, SpeechOptions, WorkerOptions
from utterd.text.items import Prosody
from utterd.text.lexicon import Lexicon, parse_lexicon
from utterd.text.tags import canonical_tag
from utterd.user_text import parse_yaml
from utterd.voices import DEFAULT_VOICE
from utterd.voices.store import check_name

MAX_FILE_BYTES = 1 << 20
_VARIABLES = ("uri", "voice", "device", "threads", "zeroconf", "lexicon")


@dataclass(frozen=True)
class Settings:
    config: Config = field(default_factory=Config)
    source: Path | None = None
    speech: SpeechOptions = SpeechOptions()
    limits: Limits = Limits()
    screen_reader: ScreenReaderOptions = ScreenReaderOptions()


def load_settings(path: Path | None = None, flags: Mapping[str, Any] | None = None) -> Settings:
    """`flags` has the keys of `_VARIABLES`, with strings or lists of them, or None if not given."""
    path = path or _usual_file()
    config = Config()
    if path:
        document = parse_yaml(_read(path, "configuration"), str(path))
        config = _checked(document or {}, str(path))
        if config.lexicon:
            config.lexicon = str(path.parent / os.path.expanduser(config.lexicon))  # noqa: PTH111 - it never raises
    for name in _VARIABLES:
        variable = f"UTTERD_{name.upper()}"
        for source, value in (
            (variable, os.environ.get(variable)),
            (f"--{name}", (flags or {}).get(name)),
        ):
            if value:
                overrides = _as_document(name, value, config)
                checked = _checked(overrides, source)
                config = replace(config, **{key: getattr(checked, key) for key in overrides})
    return Settings(
        config,
        path,
        _speech(config),
        _limits(config),
        ScreenReaderOptions(**asdict(config.screen_reader)),
    )


def _usual_file() -> Path | None:
    if named := os.environ.get("UTTERD_CONFIG"):
        return Path(named)
    usual = [paths.config_folder() / name for name in ("config.yaml", "config.yml")]
    return next(filter(os.path.lexists, usual), None)


def _as_document(name: str, value: str | list[str], config: Config) -> dict[str, Any]:
    words = value.split() if isinstance(value, str) else value
    if name == "uri":
        return {"listen": words}
    if name == "device":  # "cuda", or "VOICE=cuda"
        chosen = {voice: device for voice, _, device in (word.rpartition("=") for word in words)}
        return {"device": chosen.pop("", config.device), "devices": config.devices | chosen}
    return {name: value}


def _checked(document: Any, source: str) -> Config:
    try:
        version = document.get("version") if isinstance(document, dict) else None
        if isinstance(version, str) and version.isdecimal() and float(version) > VERSION:
            raise SettingError("version", f"is {version}; this utterd reads {VERSION}. Upgrade it.")
        config = conform(document, Config)
        _check_values(config)
    except UtterdError as error:
        raise UtterdError(f"{source}: {error}") from None
    return config


def _check_values(config: Config) -> None:
    checks = [
        *(("listen", check_uri, uri) for uri in config.listen),
        *(("allow", _network, network) for network in config.allow or ()),
        *(("languages", _language, tag) for tag in config.languages),
        *(("named_voices", check_name, name) for name in config.named_voices),
    ]
    for key, check, value in checks:
        try:
            check(value)
        except UtterdError as error:
            raise SettingError(key, str(error)) from None


def _network(text: str) -> ipaddress.IPv4Network | ipaddress.IPv6Network:
    try:
        return ipaddress.ip_network(text, strict=False)
    except ValueError:
        raise UtterdError(f"{text!r} is not a network. Write it like 192.168.1.0/24.") from None


def _language(text: str) -> str:
    if not (tag := canonical_tag(text)):
        raise UtterdError(f"{text!r} is not a language tag. Write it like en-US or da.")
    return tag


def _speech(config: Config) -> SpeechOptions:
    return SpeechOptions(
        default_voice=config.voice or DEFAULT_VOICE,
        language_voices={_language(tag): voice for tag, voice in config.languages.items()},
        named_voices={
            name: NamedVoice(
                v.voice,
                v.speaker,
                Prosody(v.rate, v.pitch, v.volume),
                Steering(v.repetition_penalty, v.end_boost),
            )
            for name, v in config.named_voices.items()
        },
        lexicon=_lexicon(config.lexicon),
        literal=config.literal,
        gaps=Gaps(**asdict(config.pauses)),
        workers=WorkerOptions(
            config.device,
            {name.casefold(): device for name, device in config.devices.items()},
            config.threads,
            config.limits.step_seconds,
        ),
    )


def _limits(config: Config) -> Limits:
    values = asdict(config.limits)
    del values["step_seconds"]
    if config.allow is not None:
        values["networks"] = tuple(map(_network, config.allow))
    return Limits(**values)


def _lexicon(named: str | None) -> Lexicon:
    path = Path(named) if named else paths.config_folder() / "lexicon.yaml"
    return (
        parse_lexicon(_read(path, "lexicon"), str(path))
        if named or os.path.lexists(path)
        else Lexicon()
    )


def _read(path: Path, kind: str) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise UtterdError(f"Cannot read the {kind} {path}: {error.strerror}.") from None
    if len(content) > MAX_FILE_BYTES:
        raise UtterdError(f"{path} is over {MAX_FILE_BYTES} bytes. Keep only what you need.")
    return content
