"""Tells observers how each request went, and who sent it. It passes on nothing that was sent.

An error's message can quote a request, so only its `code` is kept.
"""

import contextlib
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Literal

from utterd.errors import BadRequest, Busy, UtterdError
from utterd.speech.request import Priority, Request


@dataclass(frozen=True)
class Client:
    protocol: str
    address: str | None = None
    """Its IP address. A client on a Unix socket or on D-Bus has none."""
    program: str | None = None
    """A name that utterd has for this kind of client. It is never one that the client gave."""


@dataclass
class Outcome:
    """How one request went. It holds nothing of the text."""

    result: Literal["spoken", "cancelled", "refused", "failed"] = "cancelled"
    voice: str | None = None
    first_audio_seconds: float | None = None
    fell_back: bool = False
    """Whether another voice stood in for one that was missing, slow or failing."""
    text_chars: int = 0
    named_voice: str | None = None
    client: Client | None = None
    is_interactive: bool = False
    cause: str | None = None
    """The code of the error for which it was refused or failed."""
    http_status: int | None = None
    """Known only if the front end found the error, and not the pipeline."""


@dataclass
class _Exchange:
    """One HTTP request, Wyoming connection or D-Bus call. The first error ends it."""

    client: Client | None = None
    speaking: Outcome | None = None
    has_failed: bool = False


_exchange: ContextVar[_Exchange | None] = ContextVar("exchange", default=None)


class Outcomes:
    def __init__(self) -> None:
        self.observers: list[Callable[[Outcome], None]] = []

    @contextlib.contextmanager
    def serving(self, client: Client) -> Iterator[None]:
        """Attribute to a client the requests made in this block, and in the tasks it starts."""
        token = _exchange.set(_Exchange(client))
        try:
            yield
        finally:
            _exchange.reset(token)

    def report(self, error: BaseException, http_status: int | None = None) -> None:
        """Record the error that a front end answers with, unless the pipeline has recorded it.

        If the error cuts a request short, it becomes that request's outcome.
        """
        exchange = _exchange.get() or _Exchange()
        if exchange.has_failed:
            return
        outcome = exchange.speaking or Outcome(client=exchange.client)
        _note_error(exchange, outcome, error, http_status)
        if not exchange.speaking:
            self._publish(outcome)

    @contextlib.contextmanager
    def observed(self, request: Request) -> Iterator[Outcome]:
        """Yield the outcome of a request that is spoken in this block, and then publish it."""
        exchange = _exchange.get() or _Exchange()
        is_interactive = request.delivery.priority is Priority.INTERACTIVE
        outcome = exchange.speaking = Outcome(client=exchange.client, is_interactive=is_interactive)
        try:
            yield outcome
            if not outcome.cause:
                outcome.result = "spoken"
        except Exception as error:
            _note_error(exchange, outcome, error)
            raise
        finally:
            exchange.speaking, outcome.text_chars = None, request.text.chars
            self._publish(outcome)

    def _publish(self, outcome: Outcome) -> None:
        for observe in self.observers:
            observe(outcome)


def _note_error(
    exchange: _Exchange, outcome: Outcome, error: BaseException, http_status: int | None = None
) -> None:
    is_refusal = http_status < 500 if http_status else isinstance(error, BadRequest | Busy)
    outcome.result = "refused" if is_refusal else "failed"
    outcome.cause = error.code if isinstance(error, UtterdError) else "internal_error"
    outcome.http_status, exchange.has_failed = http_status, True
