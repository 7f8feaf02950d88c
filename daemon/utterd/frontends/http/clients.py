"""Decides what the list of recent requests says of an HTTP request."""

from utterd.frontends.limits import client_at
from utterd.speech import Client

_PROGRAMS = {
    "homeassistant/": "Home Assistant",
    "openai/": "OpenAI's library",
    "curl/": "curl",
    "mozilla/": "a browser",
    "python": "a Python program",
}
_FETCHED_BY_BROWSERS = ("/favicon.ico", "/apple-touch-icon", "/.well-known/", "/page/")
_POSTED_UNASKED = ("/api/reading", "/api/sounds")  # as the user types, or signs out


def client_of(address: str | None, path: str = "", user_agent: str = "") -> Client:
    """Name a client. Its `User-Agent` could hold anything, so it only picks among our own names."""
    agent = user_agent.lower()
    program = next((name for sign, name in _PROGRAMS.items() if sign in agent), None)
    if program == "a browser" and path.startswith("/api/"):
        program = "the page"
    return client_at("HTTP", address, program)


def is_listed(method: str, path: str, status: int) -> bool:
    """Say whether an error is recorded.

    The page asks for much by itself, and shows its own errors. So of its calls, only speech and
    changes that were not permitted are recorded.
    """
    if path.startswith("/api/") and path != "/api/speech":
        return method == "POST" and status in (401, 403) and path not in _POSTED_UNASKED
    return not path.startswith(_FETCHED_BY_BROWSERS)
