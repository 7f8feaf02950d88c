"""The catalogue of published voices, and the store of installed ones."""

DEFAULT_VOICE = "en_US-ljspeech-medium"
