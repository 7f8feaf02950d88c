"""Shared code for converters, which turn published models into the graphs that engines run."""
