"""Loads the settings. Flags beat `UTTERD_*` variables, which beat the file and the defaults."""

import ipaddress
import os
import re
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from msgspec.structs import asdict

from utterd import paths
from utterd.config.addresses import check_uri, http_address
from utterd.config.overrides import Override, from_flags, from_variables, merged
from utterd.config.schema import VERSION, Config
from utterd.config.validation import SettingError, conform
from utterd.errors import UtterdError
from utterd.frontends.limits import Limits
from utterd.frontends.speechd.translate import ScreenReaderOptions
from utterd.speech.options import Gaps, NamedVoice, SpeechOptions, WorkerOptions
from utterd.text.items import Prosody
from utterd.text.pronounce.lexicon import Lexicon, parse_lexicon
from utterd.text.tags import canonical_tag
from utterd.user_text import parse_yaml
from utterd.voices import DEFAULT_VOICE
from utterd.voices.store import check_name

MAX_FILE_BYTES = 1 << 20


@dataclass(frozen=True)
class Settings:
    config: Config = field(default_factory=Config)
    source: Path | None = None
    speech: SpeechOptions = SpeechOptions()
    limits: Limits = Limits()
    screen_reader: ScreenReaderOptions = ScreenReaderOptions(sentence_pause=Gaps.sentence)
    overridden: Mapping[str, str] = field(default_factory=dict)
    """For each overridden key, the flag or variable that overrides it."""
    lexicon_digest: int = 0
    """A checksum of the lexicon file, so that a reload can tell whether it was edited."""
    on_file: Config = field(default_factory=Config)
    """The configuration without any flag or variable applied."""


def load_settings(
    path: Path | None = None,
    flags: Mapping[str, Any] | None = None,
    overrides: Iterable[Override] = (),
) -> Settings:
    """Read the configuration, with its lexicon and chimes.

    `flags` maps names in `FLAGS` to a string, a list or None. `overrides` beat everything else.
    """
    settings = _configured(path or _usual_file(), flags or {}, overrides)
    config = settings.config
    lexicon, digest = _lexicon(config)
    return replace(
        settings,
        speech=_speech(config, lexicon),
        limits=_limits(config),
        screen_reader=ScreenReaderOptions(
            **asdict(config.screen_reader), sentence_pause=config.pauses.sentence
        ),
        lexicon_digest=digest,
    )


def load_config() -> Config:
    """Read the configuration from its default place, without the lexicon or the chimes."""
    return _configured(_usual_file(), {}, ()).config


def _configured(
    path: Path | None, flags: Mapping[str, Any], overrides: Iterable[Override]
) -> Settings:
    config, overridden = Config(), dict[str, str]()
    if path:
        document = parse_yaml(read_file(path, "configuration"), str(path))
        config = check_config(document or {}, str(path))
        config.lexicon = config.lexicon and _beside(path, config.lexicon)
        config.chimes = config.chimes and _beside(path, config.chimes)
        config.voice_folders = [_beside(path, folder) for folder in config.voice_folders]
    on_file = config
    for source, document in [*from_variables(os.environ), *from_flags(flags), *overrides]:
        config = merged(config, check_config(document, source), document)
        overridden |= dict.fromkeys(document, source)
    return Settings(config, path, overridden=overridden, on_file=on_file)


def config_path(settings: Settings) -> Path:
    """Return the configuration file's path, even if the file does not exist yet."""
    return settings.source or _usual_file() or paths.config_folder() / "config.yaml"


def lexicon_path(config: Config) -> Path:
    return Path(config.lexicon) if config.lexicon else paths.config_folder() / "lexicon.yaml"


def as_variables(settings: Settings) -> dict[str, str]:
    """Return the variables that give a child process the same file, voice and devices."""
    config = settings.config
    devices = [config.device, *(f"{voice}={device}" for voice, device in config.devices.items())]
    variables = {"CONFIG": settings.source, "VOICE": config.voice, "DEVICE": " ".join(devices)}
    return {f"UTTERD_{name}": str(value) for name, value in variables.items() if value}


def _usual_file() -> Path | None:
    if named := os.environ.get("UTTERD_CONFIG"):
        return Path(named)
    usual = [paths.config_folder() / name for name in ("config.yaml", "config.yml")]
    return next(filter(os.path.lexists, usual), None)


def _beside(file: Path, written: str) -> str:
    return str(file.parent / os.path.expanduser(written))  # noqa: PTH111 - Path's can raise


def check_config(document: Any, source: str) -> Config:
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
        *(("http", http_address, address) for address in config.http),
        *(("http_key", _check_key, key) for key in [config.http_key] if key is not None),
        *(("http_hosts", _check_host, name) for name in config.http_hosts),
        *(("http_origins", _check_origin, site) for site in config.http_origins),
        ("program_name", _check_program_name, config.program_name),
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


def _check_key(key: str) -> None:
    if not re.fullmatch("[!-~]+", key):
        raise UtterdError("cannot be sent in a header. Use ASCII letters, digits and signs.")


def _check_program_name(name: str) -> None:
    if not re.fullmatch(r"\w[\w .-]{0,63}", name):
        raise UtterdError("is not a name. Use up to 64 letters and digits, such as piper.")


def _check_host(name: str) -> None:
    if not re.fullmatch(r"[\w.-]*\w|[0-9a-fA-F]*:[0-9a-fA-F]*:[0-9a-fA-F:.]*", name, re.ASCII):
        raise UtterdError(f"{name!r} is not a host's name. Write it like tts.example.org.")


def _check_origin(site: str) -> None:
    if not re.fullmatch(r"\*|[a-zA-Z][\w+.-]*://[\w.:\[\]-]+/?", site, re.ASCII):
        raise UtterdError(f"{site!r} is not an origin. Write it like https://chat.example.org.")


def _language(text: str) -> str:
    if not (tag := canonical_tag(text)):
        raise UtterdError(f"{text!r} is not a language tag. Write it like en-US or da.")
    return tag


def _speech(config: Config, lexicon: Lexicon) -> SpeechOptions:
    return SpeechOptions(
        default_voice=config.voice or DEFAULT_VOICE,
        language_voices={_language(tag): voice for tag, voice in config.languages.items()},
        named_voices={
            name: NamedVoice(
                v.voice,
                v.speaker,
                Prosody(v.rate, v.pitch, v.volume),
                tuple((key, float(value)) for key, value in v.options.items()),
                v.temperature,
                v.lead_in,
                v.tail,
            )
            for name, v in config.named_voices.items()
        },
        detect_language=config.detect_language,
        lexicon=lexicon,
        literal=config.literal,
        gaps=Gaps(**asdict(config.pauses)),
        workers=WorkerOptions(
            config.device,
            {name.casefold(): device for name, device in config.devices.items()},
            config.threads,
            config.limits.step_seconds,
            config.limits.models,
        ),
        preload=tuple(config.preload),
        default_speaker=config.speaker,
        rate=config.rate,
        temperature=config.temperature,
        chimes=_chimes(config),
        deadline_seconds=config.limits.deadline_seconds,
    )


def _limits(config: Config) -> Limits:
    values = asdict(config.limits)
    del values["step_seconds"], values["deadline_seconds"], values["models"]
    if config.allow is not None:
        values["networks"] = tuple(map(_network, config.allow))
    return Limits(**values)


def _chimes(config: Config) -> dict[str, Path]:
    folder = Path(config.chimes) if config.chimes else paths.config_folder() / "chimes"
    if not (config.chimes or folder.is_dir()):
        return {}
    from utterd.speech.chimes import find_chimes  # imported late, because it loads numpy

    return find_chimes(folder)


def _lexicon(config: Config) -> tuple[Lexicon, int]:
    path = lexicon_path(config)
    if not (config.lexicon or os.path.lexists(path)):
        return Lexicon(), 0
    content = read_file(path, "lexicon")
    return parse_lexicon(content, str(path)), zlib.crc32(content)


def read_file(path: Path, kind: str) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise UtterdError(f"Cannot read the {kind} {path}: {error.strerror}.") from None
    if len(content) > MAX_FILE_BYTES:
        raise UtterdError(f"{path} is over {MAX_FILE_BYTES} bytes. Keep only what you need.")
    return content
