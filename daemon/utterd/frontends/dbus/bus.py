"""Puts the interfaces on the session bus, if there is one."""

import asyncio
import contextlib
import logging
import os
from collections.abc import AsyncIterator
from pathlib import Path

from dbus_fast import Message, NameFlag, RequestNameReply
from dbus_fast.aio import MessageBus

from utterd.frontends.dbus import BUS_NAME, OBJECT_PATH
from utterd.frontends.dbus.scripts import ScriptInterface
from utterd.frontends.dbus.spiel import SpielProvider
from utterd.frontends.limits import Workload
from utterd.speech import Pipeline

_log = logging.getLogger(__name__)
_CONNECT_SECONDS = 3


def session_address() -> str | None:
    usual = Path(os.environ.get("XDG_RUNTIME_DIR", "/nonexistent"), "bus")
    return os.environ.get("DBUS_SESSION_BUS_ADDRESS") or (
        f"unix:path={usual}" if usual.exists() else None
    )


async def connect() -> MessageBus | None:
    """Return None if there is no bus, which is usual on a server."""
    if not (address := session_address()):
        return None
    try:
        async with asyncio.timeout(_CONNECT_SECONDS):
            return await MessageBus(address, negotiate_unix_fd=True).connect()
    except Exception as error:  # a bad address, a refusal and a dead socket share no type
        _log.debug("There is no session bus: %s", error)
        return None


async def has_provider(bus: MessageBus) -> bool:
    """Say whether a daemon has our name on the bus, without causing one to be started."""
    driver = "org.freedesktop.DBus"
    question = Message(driver, "/", driver, "NameHasOwner", signature="s", body=[BUS_NAME])
    answer = await bus.call(question)
    return bool(answer and answer.body == [True])


@contextlib.asynccontextmanager
async def offered(pipeline: Pipeline, workload: Workload) -> AsyncIterator[None]:
    if not (bus := await connect()):
        yield
        return
    interfaces = SpielProvider(pipeline, workload), ScriptInterface(pipeline, workload)
    watching = asyncio.create_task(interfaces[0].announce_changes())
    try:
        for interface in interfaces:
            bus.export(OBJECT_PATH, interface)
        if (
            await bus.request_name(BUS_NAME, NameFlag.DO_NOT_QUEUE)
            != RequestNameReply.PRIMARY_OWNER
        ):
            _log.warning("Another utterd has the D-Bus name %s.", BUS_NAME)
        yield
    finally:
        watching.cancel()
        for interface in interfaces:
            await interface.stop_all()
        bus.disconnect()
