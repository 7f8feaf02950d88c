"""German numbers, which take the gender of their noun and the case of their preposition."""

import re

from utterd.text.languages.cldr_grammar import CldrGrammar, last_words, on_24_hour_clock
from utterd.text.languages.grammar import Case, Gender

_NO_ADJECTIVE = (
    r"(?:de[mnrs]|die(?:se[mnrs]?)?|(?:[mds]ein|ihr|unser|eur)e[mnrs]?|oder|aber|unter|über|hinter"
    r"|gegen|neben|zwischen|wegen|ohne|sowie|wie|wurde|werden|haben) "
)
_NOUN = re.compile(rf" ?(?:(?!{_NO_ADJECTIVE})[a-zäöü]+e[mnrs]? )?(?:\w+-)*([A-ZÄÖÜ][a-zäöüß]+)")
_ADJECTIVE_IN_EN = re.compile(r" [a-zäöü]{3,}(?<!geg|neb)(?<!zwisch)en [A-ZÄÖÜ]")
_WITHOUT_NOUN = re.compile(r" (?:weiter|ander|zusätzlich)e([mnrs]?)\b(?! [A-ZÄÖÜ])")
_UNINFLECTED = re.compile(r"-[^\W\d]| mal\b(?! \d)| (?:bis|oder) \d+ [A-ZÄÖÜ]| Uhr\b")
_FEMININE = re.compile(
    r"(?<!ang)e$|(?:ung|heit|keit|schaft|ion|tät|ik|ie|ur|erin|zeit|tür|uhr|zahl|nacht|person"
    r"|nachricht|mail|milliarde|kamera|welt|stadt|fahrt|arbeit|wand|tafel|zwiebel|kartoffel"
    r"|datei|antwort|einheit|pizza|gabel|(?:minut|stund|sekund|woch)en)$"
)
_NEUTER = re.compile(
    r"(?:chen|lein|ment|um|tum|grad|prozent|promille|celsius|watt|volt|ampere|gramm|kilo|pfund"
    r"|hertz|lux|lumen|ohm|joule|pascal|bar|dezibel|kabel|byte|bit|kelvin|jahr|mal|licht|fenster|gerät"
    r"|zimmer|haus|schloss|geschoss|stockwerk|auto|kind|paket|stück|ei|glas|bild|buch|lied|spiel"
    r"|tor|quartal|kapitel|jahrhundert|element|ereignis|ergebnis|problem|programm|ende|gebäude"
    r"|auge|bett|bad|brot|drittel|viertel|rollo|ventil|thermostat|level|semester|foto|video)$"
)
_MASCULINE = re.compile(
    r"(?:name|(?<!se|ur)kunde|junge|käse|kaffee|tee|see|raum|baum|kuchen|flur|bote|ator|ktor|motor|monitor)$"
)
_CASES: dict[Case, set[str]] = {
    "dative": set("in an vor unter mit nach seit bei von zu aus ab zwischen binnen".split()),
    "accusative": set(
        "für um auf über durch ohne gegen pro bis habe hast hat haben gibt dauert dauerte braucht "
        "brauchst kostet läuft warte stelle setze starte finde sehe brauche enthält".split()
    ),
    "genitive": set("innerhalb während wegen trotz".split()),
}
_PASSED_OVER = re.compile(
    r"\d+|und|oder|etwa|circa|genau|ungefähr|knapp|nur|noch|rund|gut|weniger|mehr|als|es|du|minus"
    r"|ich|wir|dir|mir|uns|euch|heute|morgen|jetzt|gerade|schon|bereits|aktuell|derzeit"
    r"|(?:Stunde|Minute|Woche|Tag|Jahr|Monat)e?n?|(?:ein|zwei|drei|vier|fünf|sech|sieb|acht|neun|zehn|elf|zwölf|zwan)\w*"
)
_ONE: dict[tuple[Gender, Case], str] = {
    ("masculine", "accusative"): "n",
    ("masculine", "dative"): "m",
    ("neuter", "dative"): "m",
    ("masculine", "genitive"): "s",
    ("neuter", "genitive"): "s",
    ("feminine", "dative"): "r",
    ("feminine", "genitive"): "r",
}
_WEAK_EN = re.compile(r"am|im|vom|zum|beim|zur|de[mns]|(?:[mdsk]?ein|ihr|unser|eur|jed|dies)e[mn]")
_WEAK_E = re.compile(r"der|die|das|ins|ans|aufs|(?:[mdsk]?ein|ihr|unser|eur)e|(?:jed|dies)e[rs]?")
_POSSESSIVE = re.compile(r"(?:[mdsk]?ein|ihr|unser)(?:e[rs])?")
_RUNS = re.compile(r"(?i)\bläuft (?:(?:noch|nur|gerade|jetzt|schon|aktuell|derzeit) )*$")
_SPAN = re.compile(r" ?(?:Tag|Monat|Kilometer|Meter)\b")
_DATIVE_PLURALS = ("Tage", "Monate", "Jahre")


class German(CldrGrammar):
    code = "de"

    def gender(self, noun: str) -> Gender | None:
        if not (found := _NOUN.match(noun)):
            return None
        word = found[1].lower()
        if _MASCULINE.search(word):
            return "masculine"
        if _NEUTER.search(word) and not word.endswith(("datei", "partei")):
            return "neuter"
        return "feminine" if _FEMININE.search(word) else "masculine"

    def case(self, before: str) -> Case:
        """Return the case that the nearest preposition or verb asks for."""
        words = last_words(before)
        words = (
            words[2:]
            if words[:1] == ["bis"] and words[1:] and _PASSED_OVER.fullmatch(words[1])
            else words
        )
        word = next((w.lower() for w in words if not _PASSED_OVER.fullmatch(w)), "")
        return next((case for case, asking in _CASES.items() if word in asking), "nominative")

    def cardinal(self, number: int, noun: str = "", before: str = "") -> str:
        if number % 100 != 1:
            return self.spell(number)
        if re.search(r"[^\W\d]-$", before):  # "Formel-1-Rennen"
            return self.spell(number)
        gender, case = self.gender(noun), self.case(before)
        if _UNINFLECTED.match(noun) or (gender and number > 1):
            return self.spell(number, "cardinal-neuter")
        if number == 1 and (adjective := _WITHOUT_NOUN.match(noun)):
            return {"": "eine", "n": "einem" if case == "dative" else "einen"}.get(
                adjective[1], "ein"
            )
        if not gender:
            return self.spell(number)
        if gender == "masculine" and _RUNS.search(before) and not _SPAN.match(noun):
            case = "nominative"  # it is what runs, and not for how long
        if case == "nominative" and _ADJECTIVE_IN_EN.match(noun):  # its verb is further off
            case = "accusative"
        return self.spell(1, f"cardinal-{_ONE.get((gender, case), gender)}")

    def counted(self, amount: str, noun: str, before: str = "") -> str:
        is_dative = noun in _DATIVE_PLURALS and self.case(before) == "dative"
        return f"{amount} {noun}{'n' * is_dative}"

    def ordinal(self, number: int, noun: str = "", before: str = "", suffix: str = "") -> str:
        _, is_written, ending = suffix.partition("te")
        ending = ending if is_written else self._ending(self.gender(noun), before)
        return self.spell(number, "ordinal") + ending

    def _ending(self, gender: Gender | None, before: str) -> str:
        """Return what follows "dritte": it depends on the article, or else on gender and case."""
        words = [word.lower() for word in last_words(before)]
        while words[:1] in (["und"], ["oder"], ["bis"]) and words[1:] and words[1].isdigit():
            words = words[2:]  # "vom 3. bis 5."
        article, earlier = [*words, "", ""][:2]
        after_preposition = any(earlier in asking for asking in _CASES.values())
        if _WEAK_EN.fullmatch(article) or (
            article == "der" and (after_preposition or gender == "feminine")
        ):
            return "n"
        if _WEAK_E.fullmatch(article):
            return ""
        if _POSSESSIVE.fullmatch(article) and article.endswith(("ner", "nes", "rer", "res")):
            return "n"
        case = "nominative" if _POSSESSIVE.fullmatch(article) else self.case(before)
        if article in ("ab", "bis", "seit", "von") and gender == "masculine":
            return "m" if article in ("ab", "seit", "von") else "n"
        strong = {"masculine": "r", "neuter": "s"}.get(gender or "", "")
        return _ONE.get((gender, case), strong) if gender else strong

    def day(self, day: int, before: str = "") -> str:
        return self.ordinal(day, "Tag", before)

    def year(self, year: int) -> str:
        return self.spell(year, "numbering-year")

    def decade(self, first_year: int) -> str:
        return f"{self.year(first_year)}er"

    def decimal_groups(self, digits: str) -> list[str]:
        return list(digits)

    def fraction(self, whole: int, numerator: int, denominator: int, noun: str = "") -> str:
        part = "halb" if denominator == 2 else f"{self.spell(denominator, 'ordinal')}l"
        if whole and denominator == 2:
            return f"{self.spell(whole, 'cardinal-neuter')}einhalb"
        if denominator != 2 or not (gender := self.gender(noun)):
            top = self.spell(numerator, "cardinal-neuter")
            return (
                f"{self.spell(whole, 'cardinal-neuter')} {top} {part}" if whole else f"{top} {part}"
            )
        return {"masculine": "ein halber", "feminine": "eine halbe", "neuter": "ein halbes"}[gender]

    def clock(self, hour: int, minute: int, half: str | None) -> str:
        hours = f"{self.spell(on_24_hour_clock(hour, half), 'cardinal-neuter')} Uhr"
        return f"{hours} {self.spell(minute)}" if minute else hours

    def looks_plural(self, word: str) -> bool:
        return word.istitle()


def for_region(region: str) -> German:
    return German(region)
