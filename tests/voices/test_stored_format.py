"""What users have installed must open in every later release. Add formats here; change none."""

from tests.support.home import read_wav

FORMAT_1 = {
    "models/hum-0123456789abcdef/settings.json": '{"language": "da-DK"}',
    "models/hum-0123456789abcdef/model.json": """{
        "format": 1, "engine": "hum", "checksums": {},
        "info": {"sample_rate": 16000, "language": "da-DK", "test_sentence": "hej", "speakers": []}
    }""",
    "voices/old/voice.json": """{
        "format": 1, "model": "hum-0123456789abcdef", "language": "da-DK", "level_db": -9.03,
        "publisher": "Added locally", "url": "", "checksums": {}
    }""",
}


def test_format_1(home):
    for name, content in FORMAT_1.items():
        (home.store.root / name).parent.mkdir(parents=True, exist_ok=True)
        (home.store.root / name).write_text(content)
    home.run("say", "21", "--voice", "old", "-o", home.root / "old.wav")
    assert home.hummed() == ["enogtyve."]
    assert read_wav(home.root / "old.wav")[0].max() > 0.1
