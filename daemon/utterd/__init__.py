"""A local speech daemon. `utterd.speech` is the Python API."""

import os

__version__ = "0.2.0"

# Both libraries read these as they load, and ONNX Runtime then stores a device id. This is the one
# place that every process of ours, and every program that uses the package, passes first.
os.environ.update(ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1")
