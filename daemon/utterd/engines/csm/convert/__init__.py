"""Builds CSM's fast graphs and its codec from the published files, at install."""
