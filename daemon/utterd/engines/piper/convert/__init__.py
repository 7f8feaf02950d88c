"""Rebuilds a published Piper voice for streaming. It runs at install, never to speak."""
