import itertools
import re

from hypothesis import example, given, settings
from hypothesis import strategies as st

from utterd.text.items import Mark, Sentence
from utterd.text.pronounce.lexicon import parse_lexicon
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
    *["<lang xml:lang='fr'>", "</lang>", "<s>", "</s>", "<del>", "</del>", "~~", "[x]", "\n  "],
    *['<a href="', '">', "](data:", "[a][b]", "<pre>", "[[ ə ]]"],
    *"− ✅ ❌ ▼ ⭐ NW OR 21.299999999999997 17:45".split(),
    *[" "] * 30,
    "word " * 70,
    "y" * 450,
]
texts = st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=2), max_size=25).map("".join)
languages = st.sampled_from(["en-US", "en-GB", "da-DK", "de-CH", "de", "fr", "es", "it", "nl"])
READINGS = [
    Verbosity(),
    Verbosity(literal=True),
    Verbosity(faithful=True),
    Verbosity(punctuation="all", capitals="spell"),
    Verbosity(faithful=True, punctuation="all", capitals="mark"),
]
LEXICON = parse_lexicon(
    "all: {km: kay-EM, May: {ipa: meɪ}, '#': hash 1, x: ~, code: {lang: de}, '@': {ipa: æt},"
    " '(\\d)/': {pattern: true, say: 'part \\1'}, St. No.: street}".encode(),
    "lexicon",
)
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
@example("0ぁ", "en", False)
def test_only_short_speakable_sentences_come_out(text, language, literal):
    for sentence in sentences(read([text], language, literal)):
        assert 0 < len(sentence.text) <= 120
        assert all(word.text or word.sound for word in sentence.words)
        assert sentence.text.isprintable() or "\u200c" in text or "\u200d" in text
        assert not any(char in "*#_<>[]|`\\" for char in sentence.text)
        if not sentence.speaker.language:  # another script's language may leave them to the voice
            assert not any(map(str.isdigit, sentence.text))


@many
@given(texts, st.integers(1, 9), languages | st.just("pl"), st.sampled_from(READINGS))
def test_every_span_lies_in_the_source_in_order_however_it_is_cut(text, size, language, verbosity):
    def words(pieces):
        passages = Reader(language, 120, ReadingOptions(LEXICON, verbosity)).read(pieces)
        return [word for sentence in sentences(passages) for word in sentence.words]

    spoken = words([text[i : i + size] for i in range(0, len(text), size)])
    assert spoken == words([text])
    for word in spoken:
        assert 0 <= word.span[0] < word.span[1] <= len(text)
        assert 0 <= word.written.start < word.written.end <= len(text)
    for word, following in itertools.pairwise(spoken):
        assert word.span[0] <= following.span[0]
        assert word.written.start <= following.written.start


NEIGHBOURS = "Dr. St. Sgt Mr 12 3rd 1998 May No. VIII Ave at the 5:30 kg , . ( ) 's - / USB".split()


@many
@given(
    st.lists(st.sampled_from([*NEIGHBOURS, "Nguyen", "Nguyen", "Nguyen,"]), max_size=8),
    st.sampled_from(["win", "Win", "wuh-IN", "{ipa: wɪn}", "{lang: vi}"]),
    languages,
    st.sampled_from(READINGS[:3]),
)
def test_an_entry_for_a_name_changes_no_other_word(words, entry, language, verbosity):
    def others(lexicon):
        options = ReadingOptions(parse_lexicon(lexicon.encode(), "lexicon"), verbosity)
        spoken = sentences(Reader(language, options=options).read([" ".join(words)]))
        return [[re.sub("(?i)nguyen|win|wuh-in", "_", w.text) for w in s.words] for s in spoken]

    assert others(f"all:\n  Nguyen: {entry}") == others("")


PLAIN = ["apple", "window", "yellow", "river", "hurtig", "blomst"]
# Brackets and quotes are left out: they can make a word part of a tag or a link's target.
between = st.lists(
    st.sampled_from([f for f in FRAGMENTS if not re.search("[<`\x1b]|THINK|TOOL|~~|data:", f)]),
    max_size=4,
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
