"""The normaliser's time per sentence, and how it grows with length."""

import time
from statistics import median

from utterd.text.reader import ReadingOptions, read_whole

SENTENCES = [
    ("en-US", "The front door is locked and the alarm is set for the night."),
    ("en-US", "At 7:30 AM it will be 41°F with a 30% chance of rain."),
    ("da-DK", "Det er 21,5 °C kl. 14.30 den 3. maj, og strømmen koster 2,35 kr./kWh."),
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
        print(f"{1e3 * median(seconds(text, language) for _ in range(200)):.2f} ms: {text}")
    for name, unit in RUNS.items():
        small, large = (seconds(unit * (size // len(unit)), "en-US") for size in (10**5, 10**6))
        print(f"{name}: 100 kB in {small:.2f} s, 1 MB in {large:.2f} s, ratio {large / small:.1f}")


if __name__ == "__main__":
    main()
