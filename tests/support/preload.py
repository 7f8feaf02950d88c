"""What the fork server does once, so that the processes forked from it need not.

Nothing here may read the environment as it loads, because each process has its own. That rules out
the hub's library, which would keep the real hub's address, and sounddevice.
"""

import gc
import importlib
import sys

from tests.support.converted import copy_graphs_if_converted
from tests.support.forking import remember_entry_points
from tests.support.threads import stop_onnxruntime_spinning
from utterd.engines import declared_options
from utterd.text.reader import Reader

MODULES = """
    aiohttp.web prometheus_client runpy soundfile tqdm tests.support.hum utterd.cli
    utterd.engines.espeak.model utterd.engines.runtime.sessions utterd.service.daemon
    utterd.speech.workers.host
""".split()

copy_graphs_if_converted()  # before the modules that take what it replaces
for name in MODULES:
    importlib.import_module(name)
remember_entry_points()
stop_onnxruntime_spinning()
declared_options()
importlib.metadata.entry_points(group="utterd.engines", name="hum")
for language in ("en-US", "da-DK"):
    list(Reader(language).read(["It is 3 km."]))  # loads the tables and compiles the rules
assert not {"huggingface_hub.constants", "sounddevice"} & sys.modules.keys()
gc.freeze()
