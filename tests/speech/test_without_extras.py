"""What each kind of listener gets for kanji when the extra `ja` is missing."""

import os

import pytest

from tests.support.speech import hear, speak
from utterd.errors import UtterdError
from utterd.speech.options import SpeechOptions
from utterd.speech.pipeline import Pipeline
from utterd.speech.request import Priority


@pytest.mark.no_forking
async def test_only_a_screen_reader_hears_kanji_without_the_extra(home, tmp_path, monkeypatch):
    (tmp_path / "pyopenjtalk.py").write_text("raise ImportError")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    async with Pipeline(home.store, SpeechOptions("espeak-ja")) as pipeline:
        assert len(await hear(speak(pipeline, "雨です。", priority=Priority.INTERACTIVE)))
        with pytest.raises(UtterdError, match=r"utterd\[ja\]"):
            await hear(speak(pipeline, "雨です。"))
