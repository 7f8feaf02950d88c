"""Runs the HTTP front end, and gives its page the routes that manage the daemon."""
