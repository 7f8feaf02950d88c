"""Thin translators between the outside and the pipeline."""
