import os
import sys

import hypothesis
import pytest

from tests.support import needs
from tests.support.home import HUM_SITE, Home
from tests.support.phonon import write_checkpoint
from utterd.engines.devices import obstacle
from utterd.voices.install import add
from utterd.voices.store import Store

sys.path.append(str(HUM_SITE))
hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.skipped and os.environ.get("CI") == "true":
        report.outcome, report.longrepr = "failed", f"skipped under CI: {report.longrepr}"
    return report


def pytest_collection_modifyitems(config, items):
    absent = [i for i in items if (gpu := i.get_closest_marker("gpu")) and obstacle(gpu.args[0])]
    config.hook.pytest_deselected(items=absent)
    items[:] = [item for item in items if item not in absent]


@pytest.fixture
def home(monkeypatch):
    with Home.temporary() as home:
        for name, value in home.variables.items():
            monkeypatch.setenv(name, value)
        yield home


@pytest.fixture(scope="session")
def piper_store(tmp_path_factory):
    store = Store(tmp_path_factory.mktemp("piper") / "utterd")
    for name in needs.PIPER_VOICES:
        add(store, name, "piper", needs.stock_piper(name))
    return store


@pytest.fixture
def piper_home(piper_store):
    """A home with the real voices installed. They are shared, so leave them as they are."""
    with Home.temporary(piper_store.root.parent) as home:
        yield home


@pytest.fixture(scope="session")
def phonon_checkpoint(tmp_path_factory):
    return write_checkpoint(tmp_path_factory.mktemp("checkpoint"))


@pytest.fixture(scope="session")
def phonon_voice(tmp_path_factory, phonon_checkpoint):
    store = Store(tmp_path_factory.mktemp("phonon") / "utterd")
    return add(store, "random", "phonon", phonon_checkpoint)


@pytest.fixture(scope="session")
def csm_oracle():
    from tests.support.csm import random_csm

    return random_csm()


@pytest.fixture(scope="session")
def csm_export(tmp_path_factory, csm_oracle):
    """Unquantised, so that codes can be compared."""
    from tests.support.csm import write_export

    return write_export(csm_oracle, tmp_path_factory.mktemp("export"), "fp32")


@pytest.fixture(scope="session")
def csm_voice(tmp_path_factory, csm_export):
    from tests.support.csm import add_recorded_voice

    return add_recorded_voice(Store(tmp_path_factory.mktemp("csm") / "utterd"), csm_export)


@pytest.fixture(scope="session")
def plapre_oracles():
    from tests.support.plapre import random_plapre

    return random_plapre()


@pytest.fixture(scope="session")
def plapre_export(tmp_path_factory, plapre_oracles):
    from tests.support.plapre import write_export

    return write_export(plapre_oracles, tmp_path_factory.mktemp("export"))


@pytest.fixture(scope="session")
def plapre_voice(tmp_path_factory, plapre_export):
    store = Store(tmp_path_factory.mktemp("plapre") / "utterd")
    return add(store, "tor", "plapre", plapre_export, "fp32")
