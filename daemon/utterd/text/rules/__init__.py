"""Rewrites what is written into words. `natural`, `faithful` and `basic` are the three sets."""
