"""Sentences that no cache has seen."""

import random

THINGS = ["kitchen", "garden", "bedroom", "hallway", "garage", "office", "cellar", "attic", "porch"]
DEVICES = ["lights", "heater", "speaker", "blinds", "fan", "lamp", "camera", "socket", "printer"]
PEOPLE = ["Anna", "Peter", "Maria", "Oliver", "Sophie", "Daniel", "Emma", "Thomas", "Clara"]


class Texts:
    def __init__(self, seed=None):
        self._pick = random.Random(seed).choice
        self._seen = set()

    def five_words(self):
        return self._new("Turned {state} the {thing} {device}.")

    def twenty_five_words(self):
        return self._new(
            "{person} said that the {device} in the {thing} had been {state} since early this "
            "morning and that somebody should have a look before the weekend."
        )

    def paragraph(self):
        return " ".join(f"{self.twenty_five_words()} {self.five_words()}" for _ in range(3))

    def _new(self, pattern):
        while True:
            text = pattern.format(
                state=self._pick(["on", "off", "up", "down"]),
                thing=self._pick(THINGS),
                device=self._pick(DEVICES),
                person=self._pick(PEOPLE),
            )
            if text not in self._seen:
                self._seen.add(text)
                return text
