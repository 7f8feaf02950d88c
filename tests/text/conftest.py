import pytest

from utterd.text.rewriter import Rewriter


@pytest.fixture(autouse=True)
def failing_rules_raise(monkeypatch):
    """Without this, the plain reading that follows a rule's failure would hide it from a test."""

    def report(self, rule, error):
        raise error

    monkeypatch.setattr(Rewriter, "_report", report)
