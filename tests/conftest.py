import compileall
import contextlib
import fcntl
import gc
import os
import shutil
import subprocess
import sys
from unittest import mock

import hypothesis
import pytest

import utterd
from tests.support import forking, kokoro, needs
from tests.support.converted import CONVERTED_FOLDER
from tests.support.home import HUM_SITE, PYTHON_PATH, Home
from tests.support.phonon import SMALL, write_checkpoint
from tests.support.threads import stop_onnxruntime_spinning
from utterd.engines.kokoro import pacing
from utterd.engines.runtime.devices import obstacle
from utterd.speech.options import LONGEST_DEADLINE_SECONDS, SpeechOptions
from utterd.voices import DEFAULT_VOICE
from utterd.voices.install import add
from utterd.voices.store import Store

sys.path.append(str(HUM_SITE))
forking.remember_entry_points()
hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")

HEAVY_FIXTURES = {
    "csm_oracle",
    "kokoro_folder",
    "phonon_checkpoint",
    "plapre_oracles",
    "small_phonon_checkpoint",
    "whisper",
}
HEAVY_MODULES = ("jiwer", "onnxruntime_genai", "torch", "transformers")


def pytest_addoption(parser):
    parser.addoption("--suite", choices=["light", "heavy", "all"], default="all")


def pytest_configure(config):
    if config.option.suite == "light":  # importing them fails even where they are installed
        sys.modules.update(dict.fromkeys(HEAVY_MODULES))
    if hasattr(config, "workerinput"):
        stop_onnxruntime_spinning()
    else:
        # Hundreds of processes start. None should compile our code or leave idle threads to spin.
        compileall.compile_dir(utterd.__path__[0], quiet=2)
        os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_WAIT_POLICY="PASSIVE")


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """What is imported now stays to the end, so the garbage collector can leave it alone."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.skipped and os.environ.get("CI") == "true":
        report.outcome, report.longrepr = "failed", f"skipped under CI: {report.longrepr}"
    return report


@pytest.hookimpl(tryfirst=True)  # before -m reads the marks
def pytest_collection_modifyitems(config, items):
    kept, left_out = [], []
    for item in items:
        if HEAVY_FIXTURES.intersection(item.fixturenames):
            item.add_marker("heavy")
        suite = "heavy" if item.get_closest_marker("heavy") else "light"
        gpu = item.get_closest_marker("gpu")
        runs = config.option.suite in (suite, "all") and not (gpu and obstacle(gpu.args[0]))
        (kept if runs else left_out).append(item)
    config.hook.pytest_deselected(items=left_out)
    items[:] = kept


@contextlib.contextmanager
def processes_started_with(popen):
    with mock.patch.object(Home, "popen", popen), forking.start_workers_with(popen):
        yield


@pytest.fixture(scope="session", autouse=True)
def fork_server():
    """It serves the whole session, so that the daemons which several tests share are forked too."""
    server = forking.ForkServer(PYTHON_PATH)
    with processes_started_with(server.popen):
        yield server


@pytest.fixture(autouse=True)
def new_interpreters_if_marked(request):
    is_marked = request.node.get_closest_marker("no_forking")
    with processes_started_with(subprocess.Popen) if is_marked else contextlib.nullcontext():
        yield


@pytest.fixture(autouse=True)
def longest_deadline(monkeypatch):
    """Keep a busy machine from bringing in eSpeak. Daemons need `Home.be_patient`."""
    fixed = property(lambda _: LONGEST_DEADLINE_SECONDS, lambda _, seconds: None)
    monkeypatch.setattr(SpeechOptions, "deadline_seconds", fixed)


@pytest.fixture(scope="session")
def built_once(request, tmp_path_factory):
    """Return a folder that `build` has filled. All the processes of a run share it."""
    root = tmp_path_factory.getbasetemp()
    root = root.parent if hasattr(request.config, "workerinput") else root

    def folder_for(name, build):
        folder, done = root / name, root / f"{name}.done"
        with (root / f"{name}.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not done.exists():
                shutil.rmtree(folder, ignore_errors=True)
                folder.mkdir()
                build(folder)
                done.touch()
        return folder

    return folder_for


@pytest.fixture(scope="session")
def stocked(built_once):
    """Return a store that `install` has filled, shared in the same way."""

    def store_for(name, install):
        return Store(built_once(name, lambda folder: install(Store(folder / "utterd"))) / "utterd")

    return store_for


@pytest.fixture
def home(monkeypatch):
    with Home.temporary() as home:
        for name, value in home.variables.items():
            monkeypatch.setenv(name, value)
        yield home


@pytest.fixture(scope="session")
def installed_piper(stocked):
    def voice_for(name):
        store = stocked(name, lambda store: add(store, name, "piper", needs.stock_piper(name)))
        return store.get(name)

    return voice_for


@pytest.fixture(scope="session")
def piper_store(installed_piper):
    """A store with the default voice alone."""
    return Store(installed_piper(DEFAULT_VOICE).folder.parents[1])


@pytest.fixture
def converted_already(home, piper_store):
    """Forked commands and daemons copy the default voice's graphs instead of converting it."""
    home.variables[CONVERTED_FOLDER] = str(piper_store.get(DEFAULT_VOICE).model_folder)


@pytest.fixture
def piper_home(piper_store):
    """A home with the default voice installed. It is shared, so leave it as it is."""
    with Home.temporary(piper_store.root.parent) as home:
        yield home


@pytest.fixture(scope="session")
def kokoro_folder(built_once):
    return built_once("kokoro-folder", kokoro.write_folder)


@pytest.fixture(scope="session")
def kokoro_voice(stocked, kokoro_folder):
    def install(store):
        add(store, "heart", "kokoro", kokoro_folder, "int8", details={"speaker": "af_heart"})

    return stocked("kokoro", install).get("heart")


@pytest.fixture
def kokoro_in_short_steps(monkeypatch):
    """Pace it as a quick machine does. A slow one rightly gives a short sentence in one piece."""
    monkeypatch.setattr(pacing, "stretch_frames", lambda *_: pacing.MOST_YIELDING_FRAMES)
    monkeypatch.setattr(pacing, "may_start", lambda in_hand, *_: in_hand > 0)


@pytest.fixture
def kokoro_home(kokoro_voice):
    """A home whose one voice is shared, so leave it as it is."""
    with Home.temporary(kokoro_voice.folder.parents[2]) as home:
        yield home


@pytest.fixture(scope="session")
def hibari_voice(stocked):
    graph = needs.stock_hibari()
    return stocked("hibari", lambda store: add(store, "heart", "hibari", graph)).get("heart")


@pytest.fixture(scope="session")
def phonon_checkpoint(built_once):
    return built_once("phonon-checkpoint", write_checkpoint)


@pytest.fixture(scope="session")
def phonon_voice(stocked, phonon_checkpoint):
    store = stocked("phonon", lambda store: add(store, "random", "phonon", phonon_checkpoint))
    return store.get("random")


@pytest.fixture(scope="session")
def small_phonon_checkpoint(built_once):
    """With this seed the end logit peaks in mid-sentence, so a test can make it stop there."""
    return built_once("small-phonon-checkpoint", lambda folder: write_checkpoint(folder, SMALL, 2))


@pytest.fixture(scope="session")
def small_phonon_voice(stocked, small_phonon_checkpoint):
    def install(store):
        add(store, "random", "phonon", small_phonon_checkpoint)

    return stocked("small-phonon", install).get("random")


@pytest.fixture(scope="session")
def whisper():
    from tests.support import whisper

    return whisper


@pytest.fixture(scope="session")
def csm_oracle():
    from tests.support.csm import random_csm

    return random_csm()


@pytest.fixture(scope="session")
def csm_export(built_once, csm_oracle):
    """Unquantised, so that codes can be compared."""
    from tests.support.csm import write_export

    return built_once("csm-export", lambda folder: write_export(csm_oracle, folder, "fp32"))


@pytest.fixture(scope="session")
def csm_voice(stocked, csm_export):
    from tests.support.csm import add_recorded_voice

    return stocked("csm", lambda store: add_recorded_voice(store, csm_export)).get("me")


@pytest.fixture(scope="session")
def plapre_oracles():
    from tests.support.plapre import random_plapre

    return random_plapre()


@pytest.fixture(scope="session")
def plapre_export(built_once, plapre_oracles):
    from tests.support.plapre import write_export

    return built_once("plapre-export", lambda folder: write_export(plapre_oracles, folder))


@pytest.fixture(scope="session")
def plapre_voice(stocked, plapre_export):
    store = stocked("plapre", lambda store: add(store, "tor", "plapre", plapre_export, "fp32"))
    return store.get("tor")
