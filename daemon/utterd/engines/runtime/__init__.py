"""What every engine needs to run a model: devices, ONNX Runtime sessions, slots and cores."""
