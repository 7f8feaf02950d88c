"""Guesses whether a Danish noun takes "en" or "et". Three in four take "en"."""

import re

# Compounds take the gender of their last part, so these also match as endings.
_NEUTER_ENDINGS = tuple(
    """
    abonnement adgangskort afsnit album anlæg antal apparat arrangement bad barn batteri besøg
    bibliotek billede blad bord brev brød bud bæger dokument drev dyr døgn eksempel element emne
    felt firma fjernsyn flag fly forbrug forhold forslag forsøg foto gardin glas gram gulv
    halvår hjem hjul hold hotel hus hundrede indlæg job kabel kamera kapitel kilo klip
    komfur kontor kort kryds kvartal kvarter køkken køleskab køn lag land led lys lån loft måltid
    medlem menneske minut mål møde navn net niveau nummer område opkald opslag ord panel par parti
    point problem produkt program projekt punkt pund pust relæ resultat rum sekund signal skab skib
    skridt skud slag spil spor sprog spørgsmål sted stik stop stykke styk svar system sæde sæt
    tal tegn termometer tilbud tilfælde tog trin tryk træ tusind tæppe udfald udsalg uheld
    valg varsel vindue værelse værk æble øjeblik ønske århundrede årti
""".split()
)
_NEUTER_WORDS = {"år", "æg", "ur", "tv", "fad", "fag", "fed", "ben", "bind", "tag", "øje"}
_NEUTER_SUFFIX = re.compile("(?:eri|um|ment|[^fgns]år|[ek]ur)$")
_COMMON = {
    *("tur", "mur", "temperatur", "figur", "struktur", "natur", "kultur", "køretur", "gåtur"),
    *("forskel", "kat", "nat", "hat", "ret", "gæst", "test", "fest", "kontakt", "stikkontakt"),
    *("billet", "tablet", "robot", "termostat", "opskrift", "frugt", "tomat", "agurk", "pakke"),
    *("rapport", "watt", "volt", "procent", "cent", "bit", "kost", "gnist", "post", "port"),
}
_NEUTER_ADJECTIVE = re.compile(
    "(?:nyt|åbent|stort|godt|helt|halvt|tomt|rødt|grønt|blåt|gult|hvidt|koldt|varmt|enkelt"
    "|aktivt|nyligt|igt|iskt|langt|gammelt)$"
)
_WORDS_AHEAD = 3
_ADJECTIVE = re.compile("(?:et|t|ende|ig|isk|lille|ny|ekstra|åben|stor)$")


def is_neuter(following: str) -> bool:
    """Say whether the noun takes "et", skipping adjectives as in "ubesvaret opkald"."""
    for word in re.split("[,.;:!?]", following.lower())[0].split()[:_WORDS_AHEAD]:
        if word in _COMMON or word.endswith(("tur", "kontakt", "billet")):
            return False
        if word in _NEUTER_WORDS or word.endswith(_NEUTER_ENDINGS) or _NEUTER_SUFFIX.search(word):
            return True
        if _NEUTER_ADJECTIVE.search(word):
            return True
        if not _ADJECTIVE.search(word):
            return False
    return False
