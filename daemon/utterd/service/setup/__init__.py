"""Hooks this installation into the desktop and systemd, and takes it out again."""
