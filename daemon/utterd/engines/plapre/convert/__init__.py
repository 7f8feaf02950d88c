"""Builds Plapre's codec and vocoder from the published files, at install."""
