"""Scores a text for each of some languages, with py3langid's model.

Of the detectors that were compared, it alone is both small and sure enough on short sentences: see
`docs/languages.md`. It takes about a second to load, so it is loaded only once there is a choice.
"""

import functools
import logging
import math
import threading
from collections.abc import Callable

_log = logging.getLogger(__name__)
_LEAST_PROBABILITY = 1e-9
_loading = threading.Lock()

Scorer = Callable[[str], dict[str, float]]
"""Returns each language's log probability. It leaves out those that the model does not know."""


def scorer_for(codes: frozenset[str]) -> Scorer:
    """Return a scorer over these base languages. Requests that come together share one load."""
    with _loading:
        return _load(codes)


@functools.lru_cache(1)
def _load(codes: frozenset[str]) -> Scorer:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    try:
        whole = LanguageIdentifier.from_model_file(MODEL_FILE)
    except OSError as error:  # it is unpacked through a temporary file
        _log.error("Languages cannot be told apart until the next start: %s", error)
        return lambda text: {}
    if not (known := codes & set(whole.labels)):
        return lambda text: {}
    whole.set_languages(known)
    # A new identifier lets go of the other languages' weights, which take 28 MB.
    parts = whole.nb_ptc, whole.nb_pc, whole.nb_classes, whole.tk_nextmove, whole.tk_output
    identifier = LanguageIdentifier(*parts, norm_probs=True, tk_row=whole.tk_row)

    def score(text: str) -> dict[str, float]:
        return {code: math.log(max(p, _LEAST_PROBABILITY)) for code, p in identifier.rank(text)}

    return score
