import itertools
import re

from hypothesis import given, settings
from hypothesis import strategies as st

from utterd.text.items import Mark, Sentence
from utterd.text.reader import Reader, ReadingOptions
from utterd.text.verbosity import Verbosity

FRAGMENTS = [
    *"0 1 2 07 12 30 1998 2025-01-02 1.000 3,5 99999999999999999999 ½ ² ٣ ① ㎡".split(),
    *"km kWh °C % $ kr. kl. May maj Dr. St. No. pm th s m x v A I IV USB the www com code".split(),
    *". , : - – / \\ @ _ * # | ` ' \" ( ) [ ] < > & ; ! ? + = ~ ^ 。 é e\u0301 🎉".split(),
    *["<speak>", "</speak>", "<think>", "</think>", "<break/>", "<mark name='m'/>", "<!--", "-->"],
    *["<sub alias='b'>", "</sub>", "<say-as interpret-as='date' format='dm'>", "</say-as>", "<s"],
    *["<prosody rate='2'>", "&amp;", "&#50;", "```", "\x1b[1m", "\x1b", "\r", "\n", "\xa0", "\0"],
    *"[THINK] [/THINK] [TOOL_CALLS] <tool_call> </tool_call>".split(),
    *"<function=f> <script> </script> <div> <sup>1</sup>".split(),
    *"<|channel|> analysis <|end|> <title> <html> { } $$ \\frac \\sqrt \\( \\) [1] 【1†a】".split(),
    *"− ✅ ❌ ▼ ⭐ NW OR 21.299999999999997 17:45".split(),
    *[" "] * 30,
    "word " * 70,
    "y" * 450,
]
texts = st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=2), max_size=25).map("".join)
languages = st.sampled_from(["en-US", "en-GB", "da-DK", "de-CH", "de", "fr", "es", "it", "nl"])
many = settings(max_examples=600)


def read(items, language, literal=False):
    return list(
        Reader(language, 120, ReadingOptions(verbosity=Verbosity(literal=literal))).read(items)
    )


def sentences(passages):
    return [passage for passage in passages if isinstance(passage, Sentence)]


@many
@given(texts, st.integers(1, 9), languages | st.just("pl"))
def test_any_chunking_gives_the_same_passages(text, size, language):
    chunks = [text[i : i + size] for i in range(0, len(text), size)]
    assert read(chunks, language) == read([text], language)


@many
@given(texts | st.text(st.characters()), languages, st.booleans())
def test_only_short_speakable_sentences_come_out(text, language, literal):
    for sentence in sentences(read([text], language, literal)):
        assert 0 < len(sentence.text) <= 120
        assert all(sentence.text.split(" "))
        assert sentence.text.isprintable() or "\u200c" in text or "\u200d" in text
        assert not any(char.isdigit() or char in "*#_<>[]|`\\" for char in sentence.text)


PLAIN = ["apple", "window", "yellow", "river", "hurtig", "blomst"]
# Brackets and quotes are left out: they can make a word part of a tag or a link's target.
between = st.lists(
    st.sampled_from([f for f in FRAGMENTS if not re.search("[<`\x1b]|THINK|TOOL", f)]), max_size=4
)


@many
@given(st.lists(st.tuples(st.sampled_from(PLAIN), between), max_size=8), languages)
def test_no_plain_word_is_lost_or_reordered(parts, language):
    text = " ".join(f"{word} {''.join(junk)}" for word, junk in parts)
    spoken = " ".join(sentence.text for sentence in sentences(read([text], language)))
    assert re.findall("|".join(PLAIN), spoken) == [word for word, _ in parts]


@many
@given(st.lists(between.map("".join), max_size=12), languages)
def test_marks_come_once_in_order_and_change_no_word(pieces, language):
    marks = [Mark(str(i)) for i in range(len(pieces))]
    passages = read(itertools.chain(*zip(marks, pieces, strict=True)), language)
    heard = []
    for passage in passages:
        heard += [passage] if isinstance(passage, Mark) else [a.mark for a in passage.anchors]
    assert heard == marks
    assert [s.text for s in sentences(passages)] == [
        s.text for s in sentences(read(pieces, language))
    ]
