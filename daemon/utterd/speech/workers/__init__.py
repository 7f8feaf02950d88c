"""Runs each model in a worker process of its own, and schedules the requests that share it."""
