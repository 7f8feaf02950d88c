"""Registers this installation with the desktop and systemd, and undoes that on request."""
