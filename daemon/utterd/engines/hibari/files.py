"""The files of an installed hibari model."""

ENCODER, DECODER, LOCALE = "encoder.onnx", "decoder.onnx", "locale.txt"
