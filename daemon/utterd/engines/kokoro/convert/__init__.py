"""Cuts Kokoro's published graph into stages, and rebuilds its generator to run in windows."""
