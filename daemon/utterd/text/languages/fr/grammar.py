"""French numbers, times and dates."""

import re

from utterd.text.languages.cldr_grammar import first_word, on_24_hour_clock
from utterd.text.languages.grammar import Gender, in_pairs
from utterd.text.languages.romance import RomanceGrammar

_FEMININE = re.compile(
    r"(?:[sxtg]ion|[^ô]té|[aeo]nce|ette|elle|ille|ière|ère|[^c]ure|ée|ie|aison|onne|ine|ande"
    r"|ante|ente|esse|asse|euse|ise|ose|ole|ule|che|ade|ude|oire|ogue|ive|ue"
    r"|minute|seconde|fois|nuit|porte|lampe|fenêtre|chambre|pièce|salle|alarme|alerte|zone|page"
    r"|ligne|livre|place|note|liste|carte|lettre|boîte|pomme|tomate|goutte|sonde|serrure|pile|vanne"
    r"|caméra|photo|vidéo|chanson|erreur|valeur|couleur|étape|scène|étoile|note|classe|dose|pompe"
    r"|tarte|baguette|part|eau|clé|main|fin|faute|course|marque|date|barre|couronne|once"
    r"|femme|dame|image|plage|^table|visite|limite|uite|plante|union|offre|piste|règle"
    r"|chaîne|cave|vitre|pause|inte|tente|route|ousse"
    r"|borne|panne|plaque|banque|brique|boucle|bulle|^forme|somme|trappe|nappe"
    r"|coupe|soupe|crêpe|orange|banane|paire|pizza|radio|télé|voix)s?$"
)
_MASCULINE = re.compile(
    r"(?:lycée|musée|trophée|incendie|parapluie|dimanche|disque|casque|risque|module|véhicule"
    r"|ampère|mystère|caractère|critère|joule|kilowattheure|wattheure|domaine|.eau|été|comité"
    r"|accessoire|interrupteur|silence|dialogue|itinéraire|ampère-heure|litre|magazine)s?$"
)
_PARTS = {2: "demi", 3: "tiers", 4: "quart"}


class French(RomanceGrammar):
    code = "fr"
    joins, and_, halves = "à|et|ou|sur", "et", ("demi", "demie")
    not_nouns = frozenset("de du des à au aux et ou sur en que est a se ne le la les ce".split())

    def spell(self, number: int, form: str = "numbering") -> str:
        words = super().spell(number, form).replace("-et-", " et ")
        words = re.sub(r"(?<=cent|ille) et ", " ", words)  # CLDR has "cent et onzième"
        # CLDR keeps "cent" and "vingt" singular before "millions", which is a noun.
        return re.sub(
            r"(?<=\w )cent(?= milli[oa])|(?<=quatre-)vingt(?= milli[oa])", r"\g<0>s", words
        )

    def gender(self, noun: str) -> Gender | None:
        """Return the noun's gender, skipping an adjective that is the same in both genders."""
        return super().gender(re.sub(r"^ (?:autre|même|simple|jeune)s?(?= \w)", "", noun))

    def gender_of(self, word: str) -> Gender:
        return "feminine" if _FEMININE.search(word) and not _MASCULINE.search(word) else "masculine"

    def counted(self, amount: str, noun: str, before: str = "") -> str:
        if not re.search(r"illi(?:on|ard)s?$", amount) or noun.startswith(("pour ", "milli")):
            return f"{amount} {noun}"
        return f"{amount} {self.of(noun)}"

    def of(self, noun: str) -> str:
        return f"d'{noun}" if noun[0] in "aeéiouh" else f"de {noun}"

    def ordinal(self, number: int, noun: str = "", before: str = "", suffix: str = "") -> str:
        stem, plural = suffix.removesuffix("s"), "s" * suffix.endswith("s")
        if stem.startswith(("nd", "d")):
            return f"secon{suffix.removeprefix('n')}"
        is_feminine = stem.endswith("re") or (stem != "er" and self.gender(noun) == "feminine")
        return self.spell(number, f"ordinal-{'feminine' if is_feminine else 'masculine'}") + plural

    def day(self, day: int, before: str = "") -> str:
        return "premier" if day == 1 else self.spell(day)

    def phone_groups(self, groups: list[str]) -> list[list[str]]:
        return in_pairs(groups)

    def fraction(self, whole: int, numerator: int, denominator: int, noun: str = "") -> str:
        part = _PARTS.get(denominator) or self.ordinal(denominator)
        if whole and denominator == 2:
            return f"{self.cardinal(whole, noun)} et {self.half(noun)}"
        is_half_of = denominator == 2 and self.gender(noun) == "feminine" and first_word(noun)
        top = "une" if is_half_of else self.spell(numerator)
        words = f"{top} {part}{'s' * (numerator > 1 and not part.endswith('s'))}"
        return f"{self.spell(whole)} et {words}" if whole else words

    def clock(self, hour: int, minute: int, half: str | None) -> str:
        hour = on_24_hour_clock(hour, half)
        hours = f"{self.spell(hour, 'cardinal-feminine')} heure{'s' * (hour > 1)}"
        return f"{hours} {self.spell(minute, 'cardinal-feminine')}" if minute else hours

    def looks_plural(self, word: str) -> bool:
        return word.endswith(("s", "x")) and word not in self.not_nouns and word != "dans"


def for_region(region: str) -> French:
    return French(region)
