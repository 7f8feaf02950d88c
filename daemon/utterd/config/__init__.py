"""Reads, checks, compares and edits utterd's settings. `settings` is the place to start."""
