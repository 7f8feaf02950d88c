"""Fixed phrases, which settle a homograph's sense without the classifier."""

from collections.abc import Sequence

from utterd.text.pronounce.homographs.tokens import Token

# Phrases are separated by commas. A star marks the homograph, and a hyphen counts as a space.
_PHRASES = {
    "bass_corp": "sea *bass, striped *bass, largemouth *bass, smallmouth *bass, *bass fishing",
    "bass": "double *bass, *bass guitar, *bass drum, *bass player, *bass clef",
    "bow_nou-knot": "*bow tie, *bow and arrow, *bow and arrows",
    "bow_nou-ship": "take a *bow, takes a *bow, took a *bow, *bow wow",
    "close_vrb": "*close of business, *close of play, *close of trading",
    "content_adj-nou-vrb": "heart 's *content",
    "desert_vrb": "their just *deserts, his just *deserts, her just *deserts",
    "excuse_vrb": "*excuse me",
    "job_bible": "book of *job, patience of *job",
    "lead_nou": "*lead poisoning, *lead acid, *lead paint, *lead balloon, pencil *lead",
    "live_vrb": "long *live the",
    "mate_nou": "yerba *mate",
    "minute_adj": "in *minute detail",
    "read_past": "mark as *read, marked as *read, mark all as *read",
    "rodeo_geo": "*rodeo drive",
    "row_1": "times in a *row, days in a *row, years in a *row, death *row, front *row",
    "tear_nou": "*tear gas, *tear duct, *tear ducts, into *tears, *tears of joy",
    "tear_vrb": "wear and *tear",
    # The training data files "very upset" with the noun, but it has the verb's stress.
    "upset_vrb": "am *upset, i 'm *upset, is *upset, are *upset, you 're *upset, was *upset, "
    "were *upset, be *upset, get *upset, got *upset, feel *upset, very *upset, so *upset",
    "wind_nou": "*wind chill, *wind speed, *wind gust, *wind gusts, *wind direction",
}


def fixed_sense(tokens: Sequence[Token], at: int) -> str | None:
    """Return the id of the sense that a fixed phrase gives the token, if it is in one."""
    marked = f"*{tokens[at].lower}"
    near = [t.lower for t in tokens[max(0, at - 4) : at]]
    near += [marked, *(t.lower for t in tokens[at + 1 : at + 5])]
    text = f" {' '.join(word for word in near if word != '-')} "
    for sense, phrases in _PHRASES.items():
        if marked in phrases and any(f" {phrase} " in text for phrase in phrases.split(", ")):
            return sense
    return None
