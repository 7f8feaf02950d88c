"""Checks each part of an installation. A part that is not in use does not count as failed."""

import asyncio
import contextlib
import ipaddress
import os
import shutil
from collections.abc import AsyncIterator
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from typing import Any, Literal

from utterd import __version__, paths
from utterd.config.addresses import host_and_port
from utterd.config.settings import Settings, load_settings
from utterd.config.voice_uses import voice_faults
from utterd.errors import UtterdError
from utterd.frontends.dbus import BUS_NAME, bus
from utterd.frontends.speaker import load_sounddevice
from utterd.frontends.wyoming.client import DaemonClient
from utterd.service.setup import desktop, speechd_conf, speechd_symbols
from utterd.service.sockets import bound, bound_http
from utterd.voices import DEFAULT_VOICE
from utterd.voices.stand_ins import advice_if_slow
from utterd.voices.store import Store
from utterd.voices.update import is_outdated

_ANSWER_SECONDS = 5
_Status = dict[str, Any] | None


@dataclass(frozen=True)
class Verdict:
    state: Literal["ok", "off", "FAILED"]
    text: str
    counts: dict[str, int] | None = None
    """How the daemon's requests have ended since it started."""


async def examine(config: Path | None) -> AsyncIterator[tuple[str, Verdict]]:
    try:
        settings = load_settings(config)
        yield "config", Verdict("ok", f"{settings.source or 'No file, so the defaults apply'}.")
    except UtterdError as error:
        settings = Settings()
        yield "config", Verdict("FAILED", str(error))
    status, verdict = await _daemon()
    yield "voices", _voices(settings, status)
    yield "devices", _devices(settings)
    yield "daemon", verdict
    yield "port", _port(settings, status)
    yield "discovery", _discovery(status)
    yield "audio", _audio()
    yield "speech-dispatcher", _speech_dispatcher()
    yield "D-Bus", await _dbus(settings, status)
    yield "version", _version(status)


def _version(status: _Status) -> Verdict:
    text = f"utterd {__version__}."
    if status and (running := status["version"]) != __version__:
        text += f" The running daemon is {running}. Restart it to run this one."
    return Verdict("ok", text)


def _voices(settings: Settings, status: _Status) -> Verdict:
    store, config = Store(paths.data_folder()), settings.config
    try:
        voices = [store.require(name) for name in store.names()]
        faults = voice_faults(config, store, (status or {}).get("failed_installs", ()))
    except UtterdError as error:
        return Verdict("FAILED", str(error))
    if faults:
        more = f" ({len(faults) - 1} more like it)" * (len(faults) > 1)
        return Verdict("FAILED", faults[0] + more)
    if not (voices or config.voice):
        cure = f"Run: utterd voices install {DEFAULT_VOICE}"
        return Verdict("FAILED", f"{DEFAULT_VOICE} is not installed. {cure}")
    text = f"{', '.join(voice.name for voice in voices) or 'eSpeak NG only'}."
    devices = {name.casefold(): device for name, device in config.devices.items()}
    for voice in voices:
        if advice := advice_if_slow(
            voice, store, devices.get(voice.name.casefold(), config.device)
        ):
            text += f" {advice}"
    if outdated := [voice.name for voice in voices if is_outdated(voice)]:
        text += f" An update would improve {', '.join(outdated)}. Run: utterd voices update"
    return Verdict("ok", text)


def _devices(settings: Settings) -> Verdict:
    runtimes = sorted(
        {
            package.name
            for package in metadata.distributions()
            if package.name.startswith("onnxruntime")
            if any(file.parts[0] == "onnxruntime" for file in package.files or ())
        }
    )
    if len(runtimes) > 1:
        return Verdict(
            "FAILED",
            f"{' and '.join(runtimes)} overwrite each other's files. "
            f"Run: pip uninstall {' '.join(runtimes)}, and install only one.",
        )
    try:
        from utterd.engines.runtime.devices import choose_device

        for device in settings.config.devices.values():
            choose_device(device)
        return Verdict("ok", f"Models run on {choose_device(settings.config.device)}.")
    except ImportError as error:
        return Verdict("FAILED", f"{error}. Run: pip install --force-reinstall onnxruntime")
    except UtterdError as error:
        return Verdict("FAILED", str(error))


async def _daemon() -> tuple[_Status, Verdict]:
    try:
        async with asyncio.timeout(_ANSWER_SECONDS):
            daemon = await DaemonClient.connect(paths.socket_path())
            status = await daemon.status() if daemon else None
    except (TimeoutError, UtterdError):
        return None, Verdict("FAILED", "It does not answer. Restart it, and read its log.")
    if not status:
        return None, Verdict("FAILED", "It is not running. Run: utterd serve")
    recent, counts = status["first_audio_ms"], status.get("counts")  # an older daemon has none
    return status, Verdict(
        "ok",
        f"{_counted(counts) if counts else ''}"
        f"{_missed(status.get('missed_chimes', 0))}"
        f"Loaded: {', '.join(status['models']) or 'nothing yet'}. "
        f"Open requests: {status['requests']}. "
        f"Recent time to first sound: {'unknown' if recent is None else f'{recent:.0f} ms'}.",
        counts,
    )


def _missed(chimes: int) -> str:
    return f"Chimes not played: {chimes}. Its log gives the cause. " if chimes else ""


def _counted(counts: dict[str, int]) -> str:
    listed = ", ".join(f"{count} {kind.replace('_', ' ')}" for kind, count in counts.items())
    has_causes = bool(counts["failed"] or counts["refused"])
    return f"Requests so far: {listed}. {'Its log gives the causes. ' * has_causes}"


def _port(settings: Settings, status: _Status) -> Verdict:
    if status:
        uris = [*status["listening"], *status.get("http", [])]
        return (
            Verdict("ok", f"Listening on {', '.join(uris)}.") if uris else Verdict("off", "No TCP.")
        )
    config = settings.config
    try:
        for uri in config.listen:
            if not uri.lower().startswith("unix:"):
                with bound(uri):
                    pass
        for address in config.http:
            bound_http(address).close()
    except UtterdError as error:
        return Verdict("FAILED", str(error))
    return Verdict("ok", f"Free: {', '.join([*config.listen, *config.http]) or 'none is needed'}.")


def _discovery(status: _Status) -> Verdict:
    if not status:
        return Verdict("off", "The daemon is not running.")
    if status["announced"]:
        return Verdict("ok", f"Announced as {status['announced']}.")
    hosts = [host_and_port(uri)[0] for uri in status["listening"]]
    if all(ipaddress.ip_address(host).is_loopback for host in hosts):
        source = status.get("listen_set_by")  # an older daemon does not say
        place = f"`{source}`, which beats the file" if source else "`listen` in the configuration"
        return Verdict("off", f"Only this machine can connect. See {place}.")
    if not status["zeroconf"]:
        return Verdict("off", "It is turned off.")
    return Verdict("FAILED", "Nothing is announced. Check the network, and the daemon's log.")


def _audio() -> Verdict:
    try:
        sounddevice = load_sounddevice()
    except UtterdError as error:
        return Verdict("off", str(error))
    with contextlib.suppress(sounddevice.PortAudioError, ValueError):
        return Verdict("ok", f"Plays on {sounddevice.query_devices(kind='output')['name']}.")
    return Verdict("off", "No output device. Only `utterd say` and D-Bus scripts need one.")


def _speech_dispatcher() -> Verdict:
    link, cure = desktop.module_link(), "Run: utterd setup speech-dispatcher"
    if not os.path.lexists(link):
        return Verdict("off", f"It is not set up. {cure}")
    if not os.access(link, os.X_OK):
        return Verdict("FAILED", f"{link} leads to an installation that is gone. {cure}")
    if not shutil.which("speech-dispatcher"):
        return Verdict("FAILED", "It is not installed. Install the speech-dispatcher package.")
    return Verdict("ok", f"{link}.{_advice_on_signs()}")


def _advice_on_signs() -> str:
    own = speechd_conf.user_config()
    file = own if own.exists() else speechd_conf.SYSTEM_CONFIG
    folder = speechd_conf.SYSTEM_CONFIG.parent  # where the server looks for any included file
    try:
        config = file.read_bytes()
    except OSError:
        return ""
    if not speechd_symbols.rewrites(config, folder, speechd_symbols.ANY_ORCA):
        return ""
    if speechd_symbols.lines_to_add(config, folder):
        return ' Orca reads != as "equals". To cure that, run: utterd setup speech-dispatcher'
    lines = speechd_symbols.section(speechd_symbols.ANY_ORCA).splitlines()
    lines = lines if file == own else [speechd_conf.INCLUDE, *lines]
    who = "Orca"
    if not speechd_symbols.rewrites(config, folder, speechd_symbols.ORCA_WITH_UTTERD):
        who = "Orca 50 or later, or an Orca that is set to the default synthesiser,"
    cost = "" if speechd_symbols.has_names_for_signs() else " utterd then names signs in English."
    return (
        f' {who} reads != as "equals", because speech-dispatcher drops signs. To stop that, for all'
        f" of Orca's synthesisers, add these lines to {own}: {'; '.join(lines)}.{cost}"
    )


async def _dbus(settings: Settings, status: _Status) -> Verdict:
    connection = await bus.connect() if settings.config.dbus else None
    if not connection:
        return Verdict("off", "There is no session bus, or `dbus` is turned off.")
    try:
        if await bus.has_provider(connection):
            return Verdict("ok", f"{BUS_NAME} is on the bus.")
    finally:
        connection.disconnect()
    if status:
        return Verdict("FAILED", "The daemon is not on this session's bus. Restart it from here.")
    if desktop.dbus_service_file().exists():
        return Verdict("ok", "A client will start the daemon.")
    return Verdict("off", "It is not set up. Run: utterd setup dbus")
