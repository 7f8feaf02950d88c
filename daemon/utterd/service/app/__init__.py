"""Runs utterd as a Home Assistant app. The module `start` lists the steps."""
