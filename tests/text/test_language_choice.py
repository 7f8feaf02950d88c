"""Which language each sentence is read in. The sentences and their languages are model-labelled."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from utterd.text.detect.choice import Languages
from utterd.text.items import Mark, Sentence
from utterd.text.pronounce.lexicon import Lexicon
from utterd.text.reader import FINISHED_SECONDS, Reader, ReadingOptions
from utterd.text.sounds import Borrowed
from utterd.text.verbosity import Verbosity

HOUSE = Languages(("en-US", "de-DE", "fr-FR", "es-ES", "nl-NL"), by_words=True)


def reader(languages=HOUSE, usual="en-US", **options):
    return Reader(usual, options=ReadingOptions(languages=languages, **options))


def shown(passages):
    sentences = [passage for passage in passages if isinstance(passage, Sentence)]
    return "|".join(f"{(s.speaker.language or '-')[:2]} {s.shown}" for s in sentences)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Die Tür ist seit 21 Minuten offen.", "de Die Tür ist seit einundzwanzig Minuten offen."),
        ("DIE HAUSTÜR IST NOCH OFFEN", "de Die Haustür ist noch offen."),
        (
            "Essen ist fertig. Okay? The table is laid for 4.",
            "de Essen ist fertig.|de Okay?|- The table is laid for four.",
        ),
        ("Achtung! Die Tür ist offen.", "de Achtung!|de Die Tür ist offen."),
        ("# Achtung\n\nDie Tür ist offen.", "de Achtung.|de Die Tür ist offen."),
        ("Achtung! The door is open.", "- Achtung!|- The door is open."),
        ("Sure. La porte est ouverte.", "- Sure.|fr La porte est ouverte."),
        ("Am 3. Mai kommt der Müllwagen.", "de Am dritten Mai kommt der Müllwagen."),
        ("It is set to 3. Shall I go on?", "- It is set to three.|- Shall I go on?"),
        ('<s xml:lang="en-GB">Die Tür ist offen.</s>', "en Die Tür ist offen."),
    ],
)
def test_each_sentence_is_read_in_its_own_language(text, expected):
    assert shown(reader().read([text])).casefold() == expected.casefold()


@pytest.mark.parametrize(
    "text",
    [
        "OK",
        "Ludwig van Beethoven",
        "Der Rosenkavalier",
        "Call from Jürgen Müller-Lüdenscheidt.",
        "Playing Non, je ne regrette rien.",
        "Now playing Du hast den Farbfilm vergessen by Nina Hagen.",
        'Next is "Ich war noch niemals in einer großen Stadt".',
        "Now playing <break/> je ne regrette rien.",
        "See https://beispiel.de/wie-das-wetter-morgen-wird",
    ],
)
def test_a_name_or_a_title_is_no_evidence(text):
    assert {part[0] for part in shown(reader().read([text])).split("|")} == {"-"}


def test_only_a_foreign_looking_opening_waits_for_the_next_sentence():
    assert shown(reader().feed("Sure! The ")) == "- Sure!"
    waiting = reader()
    assert not waiting.feed("Achtung!\n# ")
    assert waiting.patience == FINISHED_SECONDS
    assert shown(waiting.release()) == "- Achtung!"


def test_words_choose_nothing_unless_asked_to():
    assert shown(reader(Languages(HOUSE.tags)).read(["Die Tür ist offen."])).startswith("- ")


@pytest.mark.parametrize(
    ("text", "known", "expected"),
    [
        ("The sign says καλημέρα and привет.", (), {"καλημέρα": "el", "привет.": "ru"}),
        ("He said добрий вечір to us.", (), {"добрий": "uk", "вечір": "uk"}),
        ("He said здравей to us.", ("bg-BG",), {"здравей": "bg-BG"}),
        ("The station is 東京 today.", (), {"東京": "zh"}),
        ("The station is 東京 today.", ("ja-JP",), {"東京": "ja-JP"}),
        ("Playing 残酷な天使のテーゼ now.", (), {"残酷な天使のテーゼ": "ja"}),
        ("Take 2πr, Δt and the letter Ж.", (), {}),
    ],
)
def test_a_word_in_another_script_is_borrowed_from_its_language(text, known, expected):
    (sentence,) = reader(Languages(known)).read([text])
    assert not sentence.speaker.language
    borrowed = {word.text: word.sound.pronunciation for word in sentence.words if word.sound}
    assert borrowed == {word: Borrowed(tag) for word, tag in expected.items()}


def test_the_lexicon_comes_before_the_script():
    lexicon = Lexicon({"all": {"привет": "hello"}})
    assert shown(reader(lexicon=lexicon).read(["It says привет."])) == "- It says hello."


def test_a_sentence_in_another_script_needs_no_detector():
    text = (
        "Завтра будет 20 градусов в Home Assistant. Playing 残酷な天使のテーゼ now. 雨が降ります。"
    )
    parts = shown(reader(Languages()).read([text])).split("|")
    assert [part[:2] for part in parts] == ["ru", "- ", "ja"]


def test_a_screen_reader_keeps_its_language_and_borrows_the_words():
    (sentence,) = reader(verbosity=Verbosity(faithful=True)).read(["Завтра будет 20."])
    assert shown([sentence]) == "- Завтра будет twenty."
    assert sentence.words[0].sound.pronunciation == Borrowed("ru")


def test_a_name_in_latin_letters_keeps_a_russian_voice():
    house = Languages(("ru-RU", "en-US"), by_words=True)
    parts = shown(reader(house, "ru-RU").read(["The door is open. Дверь открыта. Pink Floyd."]))
    assert [part[:2] for part in parts.split("|")] == ["en", "- ", "- "]


PIECES = st.sampled_from(
    "Achtung! |Am 3. |Mai ist die Tür offen. |The door is open. |OK |\n|\n\n- |<break/>|"
    "La porte est ouverte. |привет |雨が降ります。|<mark name='m'/>|42. ".split("|")
)


@given(st.lists(PIECES, max_size=8), st.integers(1, 9))
def test_nothing_is_lost_and_the_cuts_do_not_matter(pieces, size):
    text = "".join(pieces)
    whole = list(reader().read([text]))
    assert list(reader().read(text[at : at + size] for at in range(0, len(text), size))) == whole
    sentences = [passage for passage in whole if isinstance(passage, Sentence)]
    marks = sum(len(s.anchors) for s in sentences) + whole.count(Mark("m"))
    assert marks == text.count("<mark")
    for word in ("Achtung", "Tür", "door", "porte", "привет", "雨"):
        assert sum(s.text.count(word) for s in sentences) == text.count(word)
