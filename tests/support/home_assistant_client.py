"""Run by Home Assistant's own Python: adds utterd as a user would, and saves what it is given."""

import asyncio
import json
import sys
from pathlib import Path
from unittest.mock import patch

from aiohasupervisor import SupervisorClient
from homeassistant import auth, bootstrap, config_entries, core, loader, setup
from homeassistant.components import tts
from homeassistant.components.hassio import discovery


async def start(folder):
    hass = core.HomeAssistant(str(folder))
    hass.config.skip_pip = True
    loader.async_setup(hass)
    hass.config_entries = config_entries.ConfigEntries(hass, {})
    await bootstrap.async_load_base_functionality(hass)
    hass.auth = await auth.auth_manager_from_config(hass, [], [])
    assert await setup.async_setup_component(hass, "homeassistant", {})
    assert await setup.async_setup_component(hass, "wyoming", {})
    await hass.async_start()
    return hass


async def main(folder):
    script = json.loads((folder / "script.json").read_text())
    hass = await start(folder)
    flow = await hass.config_entries.flow.async_init("wyoming", context={"source": "user"})
    address = {"host": "127.0.0.1", "port": 10200}
    flow = await hass.config_entries.flow.async_configure(flow["flow_id"], address)
    assert flow["type"] == "create_entry", flow
    await hass.async_block_till_done()
    assert hass.states.async_entity_ids("tts") == ["tts.utterd"]
    audible = asyncio.Event()

    async def tokens(text):
        *most, last = text.split(" ")
        for word in most:
            yield word[:2]
            yield word[2:] + " "
        await asyncio.wait_for(audible.wait(), 60)  # sound must come before the text ends
        yield last

    async def fetch(name, streamed=False):
        stream = tts.async_create_stream(hass, "tts.utterd", "en-US", {"preferred_format": "wav"})
        audible.clear()
        if streamed:
            stream.async_set_message_stream(tokens(script[name]))
        else:
            stream.async_set_message(script[name])
        with (folder / f"{name}.wav").open("wb") as file:
            async for data in stream.async_stream_result():
                file.write(data)
                if file.tell() > 10_000:
                    audible.set()

    await fetch("announcement")
    await fetch("stream", streamed=True)
    await asyncio.gather(fetch("first"), fetch("second"), fetch("third"))
    await fetch("blank")
    await fetch("german")
    await hass.async_stop()


async def take_discovery(folder, url):
    """Go the way of the Supervisor's push, accept the device, and have it say something."""
    hass = await start(folder)
    async with SupervisorClient(url, "core") as client:
        with patch.object(discovery, "get_supervisor_client", return_value=client):
            view = discovery.HassIODiscovery(hass)
        (message,) = await client.discovery.list()
        await view.async_process_new(message)
    await hass.async_block_till_done(wait_background_tasks=True)
    (flow,) = hass.config_entries.flow.async_progress()
    done = await hass.config_entries.flow.async_configure(flow["flow_id"], {})
    await hass.async_block_till_done()
    (entity,) = hass.states.async_entity_ids("tts")
    stream = tts.async_create_stream(hass, entity, "en-US", {"preferred_format": "wav"})
    stream.async_set_message("The door is open.")
    size = sum([len(data) async for data in stream.async_stream_result()])
    seen = {"step": flow["step_id"], "title": done["title"], "entity": entity, "bytes": size}
    print(json.dumps(seen))
    await hass.async_stop()


# It finds its own address by routing to the internet, and here there is only loopback.
with patch("homeassistant.components.network.util.async_get_source_ip", return_value="127.0.0.1"):
    folder, *supervisor = sys.argv[1:]
    asyncio.run(take_discovery(Path(folder), *supervisor) if supervisor else main(Path(folder)))
