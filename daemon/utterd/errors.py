"""Failures that a person can act on."""


class UtterdError(Exception):
    """Shown as it is, without a traceback. It names the cause and the cure, never spoken text."""
