"""The names of the files in an installed Piper model."""

CONFIG, ENCODER, DECODER = "config.json", "encoder.onnx", "decoder.onnx"
# These are quicker. A voice of an unusual build lacks them, and so does an older install.
TEXT_ENCODER, SPEAKERS = "text-encoder.onnx", "speakers.onnx"
WINDOW_DECODER, MASKED_DECODER = "windows.onnx", "masked.onnx"
# The data of a language's phonemiser. The catalogue says who publishes each.
TASHKEEL, NAKDIMON, STRESSES = "tashkeel.onnx", "nakdimon.onnx", "lt_kirciai.tsv"
