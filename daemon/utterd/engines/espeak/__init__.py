"""The engine for eSpeak NG, which sounds robotic but speaks a hundred languages without delay.

It needs no installed voice, so it is the fallback when other voices cannot speak.
"""

from pathlib import Path

from utterd.engines.protocol import Manifest, Model

MANIFEST = Manifest(uses_runtime=False)  # the last resort must work even if onnxruntime does not


def load(folder: Path, runtime: object) -> Model:
    from utterd.engines.espeak.library import espeak
    from utterd.engines.espeak.model import EspeakModel

    espeak()
    return EspeakModel()
