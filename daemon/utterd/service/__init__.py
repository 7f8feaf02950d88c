"""The daemon as a service: its start and stop, its sockets, its set-up and its diagnosis."""
