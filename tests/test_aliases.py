"""Programs that were written against an earlier release."""

import copy
import dataclasses
import importlib
import subprocess
import sys
import types

import pytest

from tests.support.speech import hear, speak
from utterd import speech
from utterd.aliases import ALIASES, released_manifest
from utterd.engines import BUILT_IN


@pytest.mark.parametrize("old", ALIASES)
def test_every_row_leads_somewhere(old):
    module, _, names = old.partition("(")[0].partition(":")
    found = importlib.import_module(f"utterd.{module}")
    for name in filter(None, names.split(".")):
        found = getattr(found, name)
    assert names or found is importlib.import_module(f"utterd.{ALIASES[old]}")


async def test_old_names_and_keywords_do_what_they_did(home):
    from utterd.speech.casting import Casting, Role
    from utterd.speech.scheduler import Listener, most_urgent

    from utterd.engines.protocol import Steering, Utterance
    from utterd.speech.options import NamedVoice, SpeechOptions
    from utterd.speech.pipeline import Pipeline

    home.add_hum()
    steering = Steering(end_boost=2)
    options = SpeechOptions("terse", named_voices={"terse": NamedVoice("hum", steering=steering)})
    role = Casting(home.store, options).cast(speech.Delivery())
    assert isinstance(role, Role)
    assert role.steering == steering == copy.deepcopy(steering)
    utterance = dataclasses.replace(Utterance("a"), steering=steering)
    assert (utterance.steering.end_boost, utterance.steering.repetition_penalty) == (2, None)
    listener = Listener(speech.Priority.BACKGROUND, 0.0)
    assert most_urgent(listeners=[listener], now=0.0) is listener
    async with Pipeline(home.store, options) as pipeline:
        assert pipeline.casting.find("terse").voice.name == "hum"
        await hear(speak(pipeline, "Hi."))
    assert home.hummed("options") == [[["end_boost", 2.0]]]


def test_an_engine_with_no_manifest_keeps_its_hooks():
    engine = types.SimpleNamespace(NOTICE="Thanks.", check=len)
    assert released_manifest(engine) == {"notice": "Thanks.", "check": len}


def test_the_face_has_what_it_lists():
    assert all(getattr(speech, name) is not None for name in speech.__all__)


def test_reading_a_manifest_loads_no_native_engine():
    program = (
        f"import sys, utterd.engines as e; [*map(e.manifest, {BUILT_IN})]; print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"onnxruntime", "onnx", "tokenizers", "espeakng_loader"} & set(loaded)
