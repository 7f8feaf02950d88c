"""The normaliser's time per sentence, and how it grows with length."""

import time
from statistics import median

from utterd.text.reader import ReadingOptions, read_whole

SENTENCES = [
    ("en-US", "The front door is locked and the alarm is set for the night."),
    ("en-US", "At 7:30 AM it will be 41°F with a 30% chance of rain."),
    ("da-DK", "Det er 21,5 °C kl. 14.30 den 3. maj, og strømmen koster 2,35 kr./kWh."),
    ("de-DE", "Am 3. Mai um 14:30 Uhr sind es 21.5 °C, und der Strom kostet 0,32 €/kWh."),
    ("fr-FR", "Le 1er mai à 14h30, il fera 21.5 °C et le courant coûtera 0,25 €/kWh."),
    ("es-ES", "El 3 de mayo a las 14:30 habrá 21.5 °C y la luz costará 0,18 €/kWh."),
    ("it-IT", "Il 3 maggio alle 14:30 ci saranno 21.5 °C e la luce costerà 0,28 €/kWh."),
    ("nl-NL", "Op 3 mei om 14:30 is het 21.5 °C en kost de stroom € 0,27/kWh."),
    # The basic tier, whose languages share one rule.
    ("pl-PL", "Na zewnątrz jest -3.5 °C, wilgotność to 65%, a dom zużył 14 kWh."),
    ("ru-RU", "На улице -3.5 °C, влажность 65%, а дом потребил 14 кВт·ч."),
]
RUNS = {
    "prose": SENTENCES[1][1] + " ",
    "digits": "7",
    "brackets": "[(<",
    "dots": ".",
    "1.1.1": "1.",
}


def seconds(text, language):
    start = time.perf_counter()
    read_whole(text, language, ReadingOptions())
    return time.perf_counter() - start


def main():
    for language, text in SENTENCES:
        typical = median(seconds(text, language) for _ in range(200))
        print(f"{1e3 * typical:.2f} ms, {language}: {text}")
    for name, unit in RUNS.items():
        small, large = (seconds(unit * (size // len(unit)), "en-US") for size in (10**5, 10**6))
        print(f"{name}: 100 kB in {small:.2f} s, 1 MB in {large:.2f} s, ratio {large / small:.1f}")


if __name__ == "__main__":
    main()
