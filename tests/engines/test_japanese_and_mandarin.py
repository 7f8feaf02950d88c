"""The phonemes of Japanese and Mandarin, for Kokoro and in eSpeak NG."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from utterd.engines import extras
from utterd.engines.espeak.model import EspeakVoice
from utterd.engines.extras import MissingExtra
from utterd.engines.kokoro.phonemes import mandarin, phonemizer_for
from utterd.engines.kokoro.phonemes.pinyin import as_spoken
from utterd.engines.protocol import Timing, Utterance
from utterd.engines.splitting import in_phoneme_parts
from utterd.text.sounds import Borrowed, Ipa, Sound

SIGNS = ';:,.!?—…"()“” ʣʥʦʨᵝꭧAIOTWYᵊabdefhijklmnopstuvwxyzɑæβɔɕçðʤəɚɛɜɡɥɨɪɯŋɲɴɸθɹɾɻʂʃʧʊʌɤʔˈˌːʰʲ↓→↗↘'
VOCABULARY = {sign: 1 + index for index, sign in enumerate(SIGNS)}
ODD = "あっんーゃァヴヶゞ々ｶﾞ㌔一不得地雨降り𠮷㐀兙嗯呣〇 0９٣².,、。「」aZé😀\0\n\u3099я%’"


@pytest.fixture(scope="module")
def phonemizers():
    return {locale: phonemizer_for(locale, VOCABULARY) for locale in ("ja", "zh")}


@pytest.fixture
def no_extras(monkeypatch):
    for name in "ja", "zh":
        monkeypatch.setitem(extras.EXTRAS, name, (extras.EXTRAS[name][0], ("not_installed",)))


def with_sound(before, word, after, how):
    return Utterance(before + word + after, sounds=(Sound(how, before, after),))


@pytest.mark.parametrize(
    ("locale", "text", "expected"),
    [
        ("ja", "明日は雨が降ります。", "aɕita βa ame ɡa ɸɯɾʲimasɨ."),
        ("ja", "雨なのでバスを降ります", "ame na node basɨ o oɾʲimasɨ"),
        ("ja", "「切符」を3本、買った？", "“kʲiʔpɯ” o saɴ boɴ, kaʔta?"),
        ("ja", "新聞、天気、牛乳", "ɕimbɯɴ, teŋkʲi, ɡʲɨːɲɨː"),
        ("ja", "パーティーのフォーク", "paːtʲiː no ɸoːkɯ"),
        ("ja", "USBとblandishment", "jɯːesɨbʲiː to blˈændɪʃmənt"),
        ("zh", "明天去银行。", "mi↗ŋtʰjɛ→n ʨʰy↘ i↗nxa↗ŋ."),
        ("zh", "《日子》，是绿的！", "“ɻɨ↘ʦɨ”, ʂɨ↘ ly↘ tɤ!"),
        ("zh", "用email吧", "jʊ↘ŋ ˈimAl pa"),
    ],
)
def test_phonemes_are_written_as_the_model_learnt_them(phonemizers, locale, text, expected):
    assert phonemizers[locale].phonemize(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("你好", "ni2 hao3"),
        ("我很好", "wo3 hen2 hao3"),
        ("展览馆", "zhan2 lan2 guan3"),
        ("不是不好", "bu2 shi4 bu4 hao3"),
        ("好不好", "hao3 bu5 hao3"),
        ("一天一个", "yi4 tian1 yi2 ge4"),
        ("第一天", "di4 yi1 tian1"),
        ("一月一日", "yi1 yue4 yi1 ri4"),
        ("二十一度", "er4 shi2 yi1 du4"),
        ("看一看", "kan4 yi5 kan4"),
        ("慢慢地走", "man4 man4 de5 zou3"),
        ("跑得快", "pao3 de5 kuai4"),
        ("三只猫", "san1 zhi1 mao1"),
    ],
)
def test_tones_and_readings_follow_their_context(text, expected):
    assert " ".join(as_spoken(mandarin._words(text))) == expected


@pytest.mark.parametrize(
    ("digits", "characters"),
    [("105个", "一百零五个"), ("2024年", "二零二四年"), ("3.14", "三点一四"), ("007", "零零七")],
)
def test_mandarin_reads_digits(phonemizers, digits, characters):
    assert phonemizers["zh"].phonemize(digits) == phonemizers["zh"].phonemize(characters)


@pytest.mark.parametrize(
    ("locale", "parts", "expected"),
    [
        ("ja", ("私は", "東海林", "です", Ipa("ɕoːdʑi")), "βataɕi βa ɕoːʥi desɨ"),
        ("ja", ("", "東京", "は", Borrowed("ja")), "toːkʲoː βa"),
        ("ja", ("", "table", "は", Borrowed("en")), "tˈAbᵊl βa"),
        ("zh", ("他姓", "单", "。", Ipa("ʂan˥˩")), "tʰa→ ɕi↘ŋ ʂa↘n."),
    ],
)
def test_a_given_sound_replaces_only_its_characters(phonemizers, locale, parts, expected):
    assert phonemizers[locale].pieces(with_sound(*parts)) == [expected]


def test_a_timed_utterance_is_cut_at_its_words(phonemizers):
    pieces = phonemizers["ja"].pieces(Utterance("「はい、 ★ 雨です」", timed=True))
    assert pieces == ["“", "hai", "", "", ", ", "ame desɨ", "”"]


@given(st.sampled_from(["ja", "zh"]), st.text(ODD, max_size=12))
def test_any_text_gives_known_signs_and_a_piece_for_each_word(phonemizers, locale, text):
    pieces = phonemizers[locale].pieces(Utterance(text, timed=True))
    assert len(pieces) == 2 * len(text.split(" ")) + 1
    assert set("".join(pieces)) <= VOCABULARY.keys()


def test_openjtalk_prints_no_part_of_a_text(phonemizers, capfd):
    phonemizers["ja"].phonemize("😀٣𠮷、я𠮷")
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("sound", [None, Ipa("ɕoːdʑi")])
def test_a_long_sentence_is_cut_between_clauses(phonemizers, sound):
    clauses = "明日は雨が降りますが、" * 3
    utterance = with_sound(clauses, "庄司", "です、" + clauses, sound)
    utterance = utterance if sound else Utterance(utterance.text)
    parts = list(in_phoneme_parts(utterance, phonemizers["ja"].pieces, 60, lambda _, p: iter(p)))
    assert max(map(len, parts)) <= 60 and all(part.endswith(",") for part in parts)
    assert " ".join(parts) == "".join(phonemizers["ja"].pieces(utterance))


@pytest.mark.parametrize(
    ("language", "text", "spelt"),
    [("ja", "明日は雨。", "アシタワ アメ。"), ("zh-CN", "银行", "yin2 hang2")],
)
def test_espeak_reads_characters(language, text, spelt):
    said, expected = (EspeakVoice(language).transcribe(Utterance(t))[0] for t in (text, spelt))
    assert re.sub("[ ˈ]", "", said) == re.sub("[ ˈ]", "", expected)


def test_normalize_shows_the_sounds_of_kanji_without_a_voice(home):
    shown = (home.run("normalize", "--lang", "ja", "--phonemes", text) for text in ("寿司", "すし"))
    assert next(shown) == next(shown)


def test_espeak_times_the_words_of_japanese():
    timing, *_ = EspeakVoice("ja").speak(Utterance("明日は雨が 降ります。", timed=True))
    assert isinstance(timing, Timing) and len(timing.word_starts) == 2
    assert timing.word_starts[1] > timing.word_ends[1] / 2


def test_espeak_reads_the_characters_around_a_given_sound():
    pieces = EspeakVoice("ja").transcribe(with_sound("雨と", "東海林", "は", Ipa("ɕoːdʑi")))
    assert "".join(pieces).replace("ˈ", "") == "äme̞to̞ ɕoːdʑi wä"


def test_a_borrowed_word_in_kanji_is_read():
    said = EspeakVoice("en-US").transcribe(with_sound("", "寿司", "", Borrowed("ja")))
    assert said == EspeakVoice("en-US").transcribe(with_sound("", "すし", "", Borrowed("ja")))


@pytest.mark.usefixtures("no_extras")
@pytest.mark.parametrize("locale", ["ja", "zh"])
def test_without_its_extra_a_kokoro_voice_is_refused(locale):
    with pytest.raises(MissingExtra, match=rf"utterd\[{locale}\]"):
        phonemizer_for(locale, VOCABULARY)


@pytest.mark.usefixtures("no_extras")
def test_without_the_extra_espeak_refuses_kanji_only_where_it_may():
    japanese = EspeakVoice("ja")
    with pytest.raises(MissingExtra, match=r"utterd\[ja\]"):
        list(japanese.speak(Utterance("雨です")))
    assert list(japanese.speak(Utterance("あめです")))
    assert list(japanese.speak(Utterance("雨です", best_effort=True)))
    assert list(EspeakVoice("en-US").speak(with_sound("", "天気", "", Borrowed("ja"))))
