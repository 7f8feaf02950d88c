"""The catalogue of published voices, and the store of installed ones."""

DEFAULT_VOICE = "en_US-ljspeech-medium"
SCREEN_READER_VOICE = "hibari-heart"
"""The voice that is easiest to follow at speed."""
