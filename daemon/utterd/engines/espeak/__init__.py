"""eSpeak NG: robotic, instant, and fluent in a hundred languages. It needs no installed files."""

from pathlib import Path

from utterd.engines.protocol import Manifest, Model

MANIFEST = Manifest(uses_runtime=False)  # the last resort must work even if onnxruntime does not


def load(folder: Path, runtime: object) -> Model:
    from utterd.engines.espeak.library import espeak
    from utterd.engines.espeak.model import EspeakModel

    espeak()
    return EspeakModel()
