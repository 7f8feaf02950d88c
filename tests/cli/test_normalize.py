from tests.support.peer import Peer


def test_lines_and_json_lines(home):
    assert home.run("normalize", stdin=b"It is 5 PM. Go.") == "It is five PM.\nGo.\n"
    lines = b'\xef\xbb\xbf"1 minut. 2"\r\n""\r\n'
    assert (
        home.run("normalize", "--lang", "DA_dk", "--jsonl", stdin=lines)
        == '["et minut.", "to."]\n[]\n'
    )


def test_mistakes_are_explained(home):
    assert "Line 1 is not a JSON string" in home.run("normalize", "--jsonl", stdin=b"Hi", status=1)
    assert "not a language tag" in home.run("normalize", "--lang", "English", status=1)
    assert "Cannot read" in home.run("normalize", "--lexicon", home.root / "none", status=1)


def test_the_engine_is_given_what_normalize_prints(home):
    home.add_hum()
    home.configure("en:\n  Siobhan: shivawn\n", "lexicon.yaml")
    text = "Siobhan has **2** kg."
    with home.daemon() as daemon, Peer(daemon.port) as peer:
        peer.say(text)
    assert (
        home.hummed() == home.run("normalize", text).splitlines() == ["shivawn has two kilograms."]
    )
