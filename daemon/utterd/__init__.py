"""A local speech daemon."""

__version__ = "0.1.0"
