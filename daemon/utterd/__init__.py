"""A local speech daemon. `utterd.speech` is the Python API."""

import os

__version__ = "0.9.0"

# Turn off the telemetry of ONNX Runtime and Hugging Face Hub. They read these variables when
# imported, and ONNX Runtime would otherwise store a device id. It is done here because every
# process that uses the package runs this module first.
os.environ.update(ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1")
