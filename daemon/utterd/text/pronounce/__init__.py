"""Decides how words sound, where the engine's own guess will not do."""
