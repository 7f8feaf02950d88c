"""Coverage-guided fuzzing of the three parsers. Needs atheris.

python tools/fuzz.py wyoming|speechd|ssml -max_total_time=600
"""

import contextlib
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["utterd"]):
    from utterd.frontends.speechd.dialogue import Dialogue, Message
    from utterd.frontends.speechd.translate import ScreenReaderOptions, translate
    from utterd.frontends.wyoming import events
    from utterd.frontends.wyoming.framing import EventDecoder, ProtocolError
    from utterd.text.items import Sentence
    from utterd.text.reader import Reader

SEEDS = [
    b'{"type": "synthesize", "data": {"voice": {"name": "a"}, "utterd": {"rate": 2, "seed": 1}}}\n',
    b'{"type": "synthesize-chunk", "data_length": 13, "payload_length": 2}\n{"text": "a"}xy',
    b"INIT\nAUDIO\naudio_output_method=server\n.\nSET\nrate=5\npitch=1\n.\nLIST VOICES en\nSTOP\n",
    b"SPEAK\n<speak>3 .5 &amp;</speak>\n.\nKEY\nkp-a_b\n.\nCHAR\nspace\n.\nDEBUG ON \nQUIT\n",
    b'<speak><p>Dr. A paid $1.50<break time="1s"/><mark name="m"/></p><!-- c -->&#65;</speak>',
    b'<prosody pitch="+1st"><say-as interpret-as="date" format="dm">1/2</say-as></prosody>',
    b'<think>a</think><sub alias="b">c</sub>\n- 3. maj kl. 14.30, 1 1/2 kWh, 2025-01-02T03:04Z',
]


def pieces(data):
    size = 1 + len(data) % 9
    return [data[start : start + size] for start in range(0, len(data), size)]


def wyoming(data):
    decoder = EventDecoder()
    with contextlib.suppress(ProtocolError):
        for piece in pieces(data):
            decoder.feed(piece)
            while event := decoder.next_event():
                events.delivery_from(event.data)
                events.text_from(event)


def speechd(data):
    dialogue = Dialogue(lambda: [("voice", "en-US")])
    for step in (step for piece in pieces(data) for step in dialogue.feed(piece)):
        if isinstance(step, Message):
            translate(step, ScreenReaderOptions())


def ssml(data):
    text, language = data.decode(errors="replace"), ("en", "da")[len(data) % 2]
    whole = list(Reader(language).read([text]))
    assert list(Reader(language).read(pieces(text))) == whole
    assert not any(c.isdigit() for p in whole if isinstance(p, Sentence) for c in p.text)


if __name__ == "__main__":
    target = {"wyoming": wyoming, "speechd": speechd, "ssml": ssml}[sys.argv[1]]
    with tempfile.TemporaryDirectory() as corpus:
        for number, seed in enumerate(SEEDS):
            Path(corpus, str(number)).write_bytes(seed)
        atheris.Setup([sys.argv[0], corpus, "-max_len=1200", "-timeout=10", *sys.argv[2:]], target)
        atheris.Fuzz()
