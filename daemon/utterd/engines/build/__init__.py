"""Turns published models into the graphs that the engines run. Used at install only."""
