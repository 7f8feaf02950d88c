"""Each spoken word knows its written word, and a hint leaves its neighbours alone."""

import pytest

from utterd.errors import UtterdError
from utterd.text.items import Mark, Sentence, Speaker
from utterd.text.pronounce.lexicon import parse_lexicon
from utterd.text.reader import Reader, ReadingOptions
from utterd.text.sounds import Borrowed, Ipa, Sound, Stressed
from utterd.text.speller import Speller
from utterd.text.verbosity import Verbosity


def read(text, entries="", language="en-US", **verbosity):
    lexicon = parse_lexicon(f"all: {{{entries}}}".encode(), "lexicon")
    reader = Reader(language, options=ReadingOptions(lexicon, Verbosity(**verbosity)))
    items = [text] if isinstance(text, str) else text
    return [passage for passage in reader.read(items) if isinstance(passage, Sentence)]


def said(*arguments, **keywords):
    return " ".join(sentence.shown for sentence in read(*arguments, **keywords))


def by_written_word(text, **keywords):
    groups = {}
    for word in (word for sentence in read(text, **keywords) for word in sentence.words):
        groups.setdefault(word.written, []).append(word.text)
    return "; ".join(f"{written.text}={' '.join(words)}" for written, words in groups.items())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("**Pay** $12.50!", "Pay=Pay; $12.50=twelve dollars fifty cents!"),
        ("45 km/h", "45=forty-five; km/h=kilometers per hour."),
        ("12 m²", "12=twelve; m²=square meters."),
        ("May 3, 2027", "May=May; 3=third,; 2027=twenty twenty-seven."),
        ("See [the map](http://a.b/c).", "See=See; the=the; map=map."),
        ("See [the map][m].", "See=See; the=the; map=map."),
        ("The U.S. won", "The=The; U.S.=U.S.; won=won."),
        ("It’s R&amp;D", "It’s=It's; R&D=R and D."),
        ('<sub alias="World Wide Web">WWW</sub> now', "WWW=World Wide Web; now=now."),
    ],
)
def test_spoken_words_are_traced_to_written_ones(text, expected):
    assert by_written_word(text) == expected


def test_other_languages_and_the_faithful_reading_are_traced_too():
    assert by_written_word("am 3. Mai", language="de") == "am=am; 3=dritten; Mai=Mai."
    assert by_written_word("2.5 kWh", language="pl") == "2.5=2 przecinek 5; kWh=kilowatogodziny."
    assert by_written_word("a=12 $b", faithful=True).endswith("twelve; $b=dollar b.")


def test_offsets_count_code_points_and_markup():
    text = "😀 <emphasis>Hi</emphasis>,\r\n(“\x1b[1mthere”)"
    written = [word.written for sentence in read(text) for word in sentence.words]
    assert [text[word.start : word.end] for word in written] == ["Hi", "there"]
    assert [word.before + word.text + word.after for word in written] == ["Hi,", "(“there”)"]


def test_a_tables_rules_are_not_part_of_its_words():
    written = [word.written for word in read("| One | two, |")[0].words]
    assert [word.before + word.text + word.after for word in written] == ["One", "two,"]


def test_each_spelled_character_has_its_place():
    spelled = Speller("en", "none").read(["a&amp;", "e\u0301"])
    assert [sentence.words[0].span for sentence in spelled] == [(0, 1), (1, 6), (6, 8)]


def test_a_mark_lands_on_the_word_that_it_was_written_before():
    (sentence,) = read(["12345 ", Mark("m"), "km/h"])
    assert sentence.words[sentence.anchors[0].word].text == "kilometers"


@pytest.mark.parametrize(
    ("text", "entries", "expected"),
    [
        ("Call Dr. Nguyen", "Nguyen: win", "Call Doctor win."),
        ("Call Dr. NGUYEN", "Nguyen: win", "Call Doctor win."),
        ("12 Nguyen St.", "Nguyen: {ipa: wɪn}", "twelve [[wɪn]] Street."),
        ("Sgt Nguyen", "Nguyen: win", "Sergeant win."),
        ("a manner of mana", "Männer: menner, Maná: mah nah", "a manner of mana."),
        ("Hear Mana", "Maná: mah nah", "Hear mah nah."),
        ("Press the button", "button: {ipa: /ˈbʌt(ə)n/}", "Press the [[ˈbʌtən]]."),
        # A rule reads these together with a neighbour, so they go in before the rules.
        ("5 kW", "kW: units", "five units."),
        ("5 kW", "kW: {ipa: kɪ}", "five [[kɪ]]."),
        ("5 klicks", "klicks: km", "five kilometers."),
        ("See r2d2.com", "r2d2: artoo", "See artoo dot com."),
    ],
)
def test_an_entry_changes_its_own_word_alone(text, entries, expected):
    assert said(text, entries) == expected


@pytest.mark.parametrize(
    ("entry", "sound"),
    [
        ("wah-KEEN", Sound(Stressed(("wah", "keen"), 1), after="'s.")),
        ("shiVAWN", Sound(Stressed(("shi", "vawn"), 1), after="'s.")),
        ("KEE-ver-ly", Sound(Stressed(("kee", "ver", "ly"), 0), after="'s.")),
        ("USB-see", None),
        ("my-TV", None),
        ("wah-keen", None),
        ("{lang: ES}", Sound(Borrowed("es"), after="'s.")),
        ("{lang: en}", None),
    ],
)
@pytest.mark.parametrize("faithful", [False, True])
def test_an_entry_may_give_the_stress_or_a_language(entry, sound, faithful):
    (sentence,) = read("Joaquin's", f"Joaquin: {entry}", faithful=faithful)
    assert (sentence.words[-1].sound, sentence.speaker) == (sound, Speaker())


@pytest.mark.parametrize(
    ("entry", "message"),
    [("{ipa: bʌt3n}", "has '3', which is not IPA"), ("{lang: 12}", "lang: de")],
)
def test_a_wrong_entry_is_told_what_is_wrong(entry, message):
    with pytest.raises(UtterdError, match=message):
        read("x", f"x: {entry}")


def test_every_pronunciation_in_one_piece_is_its_own():
    sounds = [f"ə{'m' * (index % 20)}ɪ{'n' * (index // 20)}" for index in range(320)]
    sentences = read(" ".join(f"[[{ipa}]]" for ipa in sounds))
    assert [w.sound.pronunciation for s in sentences for w in s.words] == [*map(Ipa, sounds)]


@pytest.mark.parametrize("faithful", [False, True])
def test_borrowed_words_keep_their_sentence_and_voice(faithful):
    (sentence,) = read('It is <lang xml:lang="fr">déjà vu 21</lang> again.', faithful=faithful)
    assert (sentence.text, sentence.speaker) == ("It is déjà vu vingt et un again.", Speaker())
    borrowed = [word.text for word in sentence.words if word.sound == Sound(Borrowed("fr"))]
    assert borrowed == ["déjà", "vu", "vingt", "et", "un"]


@pytest.mark.parametrize(
    "text",
    [
        'Hello. <lang xml:lang="de">Tag 2</lang>',
        'He said: <lang xml:lang="de">Es ist Tag 2.</lang>',
        f'Hello <lang xml:lang="de">{"sehr " * 20}Tag 2.</lang>',
    ],
)
def test_a_whole_sentence_in_another_language_changes_voice(text):
    _, german = read(text)
    assert german.speaker == Speaker("de") and german.text.endswith("Tag zwei.")
    assert not any(word.sound for word in german.words)


LONG = "word " * 30_000


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It costs <s>$20</s> $10", "It costs ten dollars."),
        ("<li><del> $20 </del>$10</li>", "ten dollars."),
        ("It is ~~old. Wrong~~ new.", "It is new."),
        ("<s>One</s><s>Two</s>", "One. Two."),
        ("Well <s>It is a sentence.</s>", "Well. It is a sentence."),
        ("So cute~~ see you~~", "So cute see you."),
        ("- [x] milk\n- [ ] eggs", "done: milk. eggs."),
        ("Use `<b>` for `x` <b>bold</b>.", "Use b for x bold."),
        ("<html><script>a()</script\n>One.</html>", "One."),
        ("[info][db] is up", "info db is up."),
        (f"A <b>b</b>.<script>{LONG}</script> End.", "A b. End."),
        ('<html><script>a<b c="</script>End.</html>', "End."),
        (f'A<img alt="a > b" src="{LONG}"> b.', "A b."),
        (f"A <!-- {LONG} --> b.", "A b."),
        (f"A ![cat](data:image/png;base64,{'x' * 9000}) b.", "A cat b."),
        ("<html>One\nTwo<pre>x\ny</pre></html>", "One Two. x. y."),
        ("Hello\n  Anna\n  , it is\n  Monday", "Hello. Anna, it is Monday."),
        ("Shopping list\n  milk\n  eggs", "Shopping list. milk. eggs."),
    ],
    ids=lambda value: value[:30],
)
def test_documents(text, expected):
    assert said(text) == expected


def test_long_markup_that_never_ends_is_spoken():
    assert said('See <a href="' + "word " * 200).count("word") == 200
