"""Builds Phonon's graphs and checks them. It runs at install, never to speak."""
