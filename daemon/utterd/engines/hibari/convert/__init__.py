"""Converts a published hibari graph at install."""
