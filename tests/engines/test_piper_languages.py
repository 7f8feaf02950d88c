"""Piper's own phonemisers, beside piper-tts's. The sentences are model-written."""

import functools
import itertools

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from piper import PiperVoice, phonemize_chinese
from piper.config import PiperConfig as TheirConfig
from piper.phoneme_ids import DEFAULT_PHONEME_ID_MAP

from tests.support.needs import phonemizer_models
from tests.support.tiny_piper import piper_config
from utterd.engines.piper.config import PiperConfig
from utterd.engines.piper.files import STRESSES
from utterd.engines.piper.languages import load_phonemizer
from utterd.engines.piper.phonemes import to_ids
from utterd.engines.protocol import Utterance
from utterd.engines.runtime.sessions import Runtime
from utterd.text.sounds import Ipa, Sound

TYPES = {
    "ar": "espeak",
    "he": "hebrew",
    "ja": "japanese",
    "lt": "lithuanian",
    "th": "thai",
    "zh": "pinyin",
}
SENTENCES = {
    "ar": [
        "ذهب الولد إلى المدرسة، ثم عاد إلى البيت.",
        "هل درجة الحرارة 21 أم ٢٣؟",
        "عَلَّمَ المعلّم الدرسَ (مرتين) بالـWiFi!",
    ],
    "he": [
        "הרכבת של הבוקר איחרה, אז הלכנו לאורך הנהר.",
        'מה השעה? בית-הספר של צה"ל נסגר – תשמרו עליהם!',
        "שָׁלוֹם עוֹלָם, הֵם יִשְׁמְרוּ אֶת הַשִּׂמְחָה",
    ],
    "ja": [
        "朝の電車が遅れたので、川に沿って歩きました。",
        "「今日は1.5キロ走った！」本当ですか？",
        "ヴァイオリンとWi-Fi、ちょっと 東京へ",
    ],
    "th": [
        "รถไฟตอนเช้ามาสาย เราจึงเดินเลียบแม่น้ำ",
        "เด็กๆ จ่าย ฿1,250 หรือ ๑๙%, ใช่ไหม?",
        'กรุงเทพฯ มี\u200bน\u0e4d\u0e49\u0e32 "ผลไม้" ฯลฯ -2.5 องศา',
    ],
}
DICTIONARY = "labas\t0\tˌ\nrytas\t0\tˈ\nvisi\t1\tˋ\nstalas\t0\tˌ\nvaikai\t1\tˌ\nnot an entry\n"


def each(*languages):
    """TLTK takes seconds to load."""
    marks = {"th": pytest.mark.heavy}
    cases = [pytest.param(language, marks=marks.get(language, ())) for language in languages]
    return pytest.mark.parametrize("language", cases)


def config_of(language):
    ids = phonemize_chinese.PHONEME_TO_ID if language == "zh" else DEFAULT_PHONEME_ID_MAP
    own = {"espeak": {"voice": language}, "phoneme_type": TYPES[language], "phoneme_id_map": ids}
    return piper_config(num_symbols=256, num_speakers=1, **own)


def ids_of(pieces, language):
    config = msgspec.convert(config_of(language), PiperConfig)
    return list(itertools.chain(*to_ids(list(itertools.chain(*pieces)), config)))


@pytest.fixture(scope="module")
def phonemizer(tmp_path_factory):
    folder = tmp_path_factory.mktemp("phonemizers")
    for name, path in phonemizer_models().items():
        (folder / name).symlink_to(path)
    (folder / STRESSES).write_text(DICTIONARY, encoding="utf-8")

    @functools.cache
    def load(language):
        config = msgspec.convert(config_of(language), PiperConfig)
        return load_phonemizer(config, folder, Runtime(threads=1))

    return load


@each(*SENTENCES)
def test_ids_equal_piper_tts(phonemizer, language):
    theirs = PiperVoice(session=None, config=TheirConfig.from_dict(config_of(language)))
    gap = [] if language == "ja" else [" "]
    for text in SENTENCES[language]:
        phonemes = [sign for sentence in theirs.phonemize(text) for sign in gap + sentence]
        expected = theirs.phonemes_to_ids(phonemes[len(gap) :])
        for timed in False, True:
            assert ids_of(phonemizer(language)(Utterance(text, timed=timed)), language) == expected


def test_pinyin_ids_equal_piper_tts_given_the_readings(phonemizer):
    """g2pW cannot be downloaded in tests, so the syllables that it should give are written out."""
    syllables = (
        "yin2 hang2 hang2 zhang3 de5 nv3 er2 pao3 de5 kuai4 , ling2 xia4 qi1 du4 , "
        "bai3 fen1 zhi1 er4 shi2 wu3 ,"
    )
    theirs = object.__new__(phonemize_chinese.ChinesePhonemizer)
    theirs.number_engine = phonemize_chinese.RbnfEngine.for_language("zh")
    theirs.g2p = lambda _: [[None if each == "," else each for each in syllables.split()]]
    text = "银行行长的女儿跑得快，-7℃、25%。"
    expected = phonemize_chinese.phonemes_to_ids(*theirs.phonemize(text))
    assert ids_of(phonemizer("zh")(Utterance(text)), "zh") == expected


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("lt", "Labas rytas, visi!", "ˌl̩abas ˈrʲiːtas, vʲɪˋsi!"),
        ("lt", "„Stalas“ – vaikai ?", "ˌstal̩as vaːjɪˌkai?"),
        ("lt", "el. paštas ir el", "eɭektronʲˈinʲis. pˈaʃtas ˈir ˈel̩"),
        # piper-tts leaves out the second word of each of the others.
        ("he", "הדלת לא נעולה", "hadelˈet lˈo neʔulˈa"),
        ("he", "יש 3 חדרים", "jˈeʃ ʃˈaloʃ χadaʁˈim"),
        ("he", "יש wifi", "jˈeʃ vˈaifai"),
        ("he", "שָׁלוֹם עולם", "ʃˈalom ʔˈolam"),
        ("he", "זֶה ג\u05b8׳ז", "zˈe dʒˈaz"),
        ("zh", "打开TV", "da3kai1ti4wei1"),
        pytest.param("th", "เปิด wifi", "pɤːt2 wai1fai1", marks=pytest.mark.heavy),
        # A letter on its own is named.
        ("he", "ש.", "ʃˈin"),
        ("ar", "ذ.", "ðˈaːl."),
    ],
)
def test_readings_that_piper_tts_cannot_confirm(phonemizer, language, text, expected):
    assert "".join(itertools.chain(*phonemizer(language)(Utterance(text)))) == expected


@pytest.mark.parametrize(
    ("language", "text", "ends", "expected"),
    [
        ("ar", "ذهب سامي، ثم عاد", ("", "،"), "miko"),
        ("he", "הלכנו לסמי, וחזרנו", ("ל", ","), "lˈemiko"),
        ("ja", "今日 田中は元気", ("", "は元気"), "mikowa#"),  # the particle is wa, and not ha
        ("lt", "Labas Jonai, visi", ("", ","), "miko, "),
        pytest.param("th", "ครับ สมชายมา", ("", "มา"), "mi1ko1maː1", marks=pytest.mark.heavy),
    ],
)
def test_a_word_gets_its_given_sound(phonemizer, language, text, ends, expected):
    sounds = [None] * len(text.split(" "))
    sounds[1] = Sound(Ipa("miko"), *ends)
    pieces = phonemizer(language)(Utterance(text, sounds=tuple(sounds)))
    assert expected in "".join(itertools.chain(*pieces))


@each(*TYPES)
@settings(max_examples=10, deadline=None, derandomize=True)
@given(data=st.data())
def test_any_text_has_a_piece_for_each_word(phonemizer, language, data):
    letters = SENTENCES.get(language, ["Labas ąžuole, 你好嗯"])[0]
    signs = st.sampled_from([*letters, *"  09.,-%?é²٣😀\0", "9" * 30])
    text = "".join(data.draw(st.lists(signs, max_size=12)))
    assert len(phonemizer(language)(Utterance(text, timed=True))) == 2 * len(text.split(" ")) + 1


@pytest.mark.heavy
def test_a_long_run_of_thai_loses_no_syllable(phonemizer):
    def syllables(text):
        return sum(sign.isdigit() for piece in phonemizer("th")(Utterance(text)) for sign in piece)

    assert syllables("เราจึงเดินเลียบแม่น้ำ" * 6) == 6 * syllables("เราจึงเดินเลียบแม่น้ำ") == 36
