import pytest

from utterd.text.items import Anchor, Boundary, Mark, Pause, Prosody, Sentence
from utterd.text.reader import DOUBTFUL_SECONDS, FINISHED_SECONDS, Reader, ReadingOptions
from utterd.text.verbosity import Verbosity


def read(*items, language="en-US", max_chars=300, **options):
    return list(
        Reader(language, max_chars, ReadingOptions(verbosity=Verbosity(**options))).read(items)
    )


def said(*items, **options):
    return [passage.text for passage in read(*items, **options) if isinstance(passage, Sentence)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It is done.\n\n---\n\nAnything else?", ["It is done.", "Anything else?"]),
        (
            "## Bins\n- **Friday**: paper\n- Monday: glass",
            ["Bins.", "Friday: paper.", "Monday: glass."],
        ),
        ("See [the guide](https://example.com/a_(b)).", ["See the guide."]),
        ("| Room | Lamps |\n|:--|--:|\n| Hall | 2 |", ["Room, Lamps.", "Hall, two."]),
        ("Run:\n```sh\nmake test\n```\nThen wait.", ["Run:", "make test.", "Then wait."]),
        ("<think>Hmm, 2 < 3.</think>Yes.", ["Yes."]),
        ("- [x] ***milk***\r\n- [ ] ~~eggs~~", ["done: milk.", "crossed out: eggs."]),
        (
            "This line of ordinary prose was wrapped by\nan editor.",
            ["This line of ordinary prose was wrapped by an editor."],
        ),
        (
            "Dr. Lee paid $12.50 at 7:00 PM in 1998.",
            ["Doctor Lee paid twelve dollars fifty cents at seven PM in nineteen ninety-eight."],
        ),
        ('"Gate closed."', ["Gate closed."]),
        ("a\0b \ud800 \x1b[31mred\x1b[0m <|im_end|><eos> [[garage]]", ["a b red garage."]),
        ("If a<b and c>d, R&D wins", ["If a less than b and c greater than d, R and D wins."]),
        *[(nothing, []) for nothing in ("", "...", "***", "🎉", "👨‍👩‍👧", "===", "<speak/>")],
    ],
)
def test_text_that_breaks_other_servers(text, expected):
    assert said(text) == expected


def test_chunks_that_cut_words_and_numbers():
    assert said("Hi. ", "All ", "set.") == ["Hi.", "All set."]
    assert said("3", ".", "5") == ["three point five."]


def test_a_language_without_rules_is_cleaned_and_keeps_its_digits():
    text = "## Wetter 🎉\nAm 3. Mai sind es **21,5 °C**, bzw. „70 %“. Dr. Berg kommt."
    assert (
        " ".join(said(text, language="xx"))
        == "Wetter. Am 3. Mai sind es 21,5 °C, bzw. 70 %. Dr. Berg kommt."
    )
    assert said("你好。再见！", language="zh") == ["你好。", "再见！"]
    assert said("می\u200cخواهم", language="fa") == ["می\u200cخواهم."]


def test_literal_mode():
    assert said("Dr. Lee has 5 kg in a_b/c for $3.50", literal=True) == [
        "Dr. Lee has five kg in a underscore b slash c for dollar three point five zero."
    ]


def test_line_ends_and_paragraphs_are_boundaries():
    assert [s.boundary for s in read("a\nb\n\nc")[1:]] == [Boundary.SENTENCE, Boundary.PARAGRAPH]


def test_run_on_text_is_cut_at_a_clause_within_the_limit():
    first, second = read(
        "We walked along the river, and then we took the last bus home", max_chars=50
    )
    assert (first.text, second.boundary) == ("We walked along the river,", Boundary.CLAUSE)
    pieces = said("and then " * 500, max_chars=80)
    assert max(map(len, pieces)) <= 80
    assert " ".join(pieces).rstrip(".").split() == ["and", "then"] * 500


@pytest.mark.parametrize(
    ("text", "patience"),
    [
        *[
            (t, FINISHED_SECONDS)
            for t in ("Let me check. ", "Let me check.", "Why?", "Bins\n", "Hi. Ne")
        ],
        *[
            (t, DOUBTFUL_SECONDS)
            for t in ("It is 3.", "3. ", "Ask Dr. ", "Go to www.example.", "So:")
        ],
        *[(t, None) for t in ("", "Let me", "It is 3 ")],
    ],
)
def test_how_long_to_wait(text, patience):
    reader = Reader("en")
    reader.feed(text)
    assert reader.patience == patience


def test_release_keeps_an_unfinished_word():
    reader = Reader("en")
    assert reader.feed("Hi. Ne") == []
    assert [sentence.text for sentence in reader.release()] == ["Hi."]
    assert [sentence.text for sentence in reader.read(["xt."])] == ["Next."]


def test_marks_stay_with_their_words_and_never_cut():
    words = ["Dr.", "Lee", "paid", "$12.50", "on", "3", "May", "there."]
    (sentence,) = read(*[item for word in words for item in (Mark(word), word + " ")])
    assert sentence.text == "Doctor Lee paid twelve dollars fifty cents on the third of May there."
    spoken = [sentence.text.split()[anchor.word] for anchor in sentence.anchors]
    assert spoken[:6] + spoken[7:] == ["Doctor", "Lee", "paid", "twelve", "on", "the", "there."]


def test_break_and_mark():
    ready, pause, go = read('<speak>Ready<break time="1s"/>go <mark name="a&amp;b"/>on</speak>')
    assert (ready.text, pause, go.text) == ("Ready", Pause(1.0), "go on.")
    assert go.anchors == (Anchor(1, Mark("a&b")),)
    assert read("<break time='99999s'><BREAK strength=weak>") == [Pause(10.0), Pause(0.15)]


def test_prosody_nests():
    text = '<prosody rate="200%">a <prosody pitch="+12st" volume="soft">b</prosody></prosody> c'
    assert [s.prosody for s in read(text)] == [Prosody(2), Prosody(2, 2, 0.5), Prosody()]
    deep = read('<prosody rate="1.1">' * 5000 + "a" + "</prosody>" * 5000 + "b")
    assert deep[-1].prosody == Prosody()


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<p><s>One</s><s>Two</s></p>", ["One.", "Two."]),
        ('<sub alias="World Wide Web">WWW</sub> site', ["World Wide Web site."]),
        ('<say-as interpret-as="characters">a1-</say-as>', ["A, one, dash."]),
        ('<say-as interpret-as="digits">120</say-as>', ["one two zero."]),
        ('<say-as interpret-as="ordinal">21</say-as>', ["twenty-first."]),
        (
            '<say-as interpret-as="cardinal">1998</say-as>',
            ["one thousand nine hundred and ninety-eight."],
        ),
        ('<say-as interpret-as="date" format="dm">4/3</say-as>', ["March fourth."]),
        ('<say-as interpret-as="nonsense">5 kg', ["five kilograms."]),
        ("<speak>a &lt; b &amp; <odd x='1'>c</speak></speak>", ["a less than b and c."]),
        ('<speak>Open <prosody rate="slow" the door', ["Open", "the door."]),
        ("<speak Hello there", ["Hello there."]),
        ("<speak><![CDATA[Hi]]><!-- not this --></speak>", ["Hi."]),
        (
            '<?xml version="1.0"?><!DOCTYPE s [<!ENTITY x SYSTEM "file:///etc/hostname">]>'
            "<speak>Hi &xxe;</speak>",
            ["Hi and xxe;"],
        ),
    ],
)
def test_ssml(markup, expected):
    assert said(markup) == expected
