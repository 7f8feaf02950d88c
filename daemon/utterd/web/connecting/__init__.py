"""Decides what the page tells someone who wants to connect a client to this daemon.

`deployment` holds the facts. `home_assistant` and `open_webui` turn them into steps, with no I/O.
"""
