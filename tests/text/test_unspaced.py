"""Japanese and Mandarin. The expected readings are model-labelled."""

import itertools
import re
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from utterd.frontends.cues import cues_for
from utterd.speech import Word
from utterd.text.items import Boundary, Mark, Sentence
from utterd.text.languages.unspaced.mandarin import cardinal
from utterd.text.pronounce.lexicon import parse_lexicon
from utterd.text.reader import Reader, ReadingOptions, read_whole
from utterd.text.sounds import Ipa, Sound
from utterd.text.verbosity import Verbosity


def said(text, language, lexicon="", **verbosity):
    options = ReadingOptions(parse_lexicon(lexicon.encode(), "lexicon"), Verbosity(**verbosity))
    return "|".join(read_whole(text, language, options)).removesuffix(".")


def sentences(items, language, *args):
    return [p for p in Reader(language, *args).read(items) if isinstance(p, Sentence)]


def table(rows):
    return [tuple(row.strip().split(" > ")) for row in rows.strip().splitlines()]


JAPANESE = """
    ３本と1日と20人 > 3本と1日と20人
    2026/12/30（水）の7:05に > 2026年12月30日水曜日の7時5分に
    12/30から1/3まで > 12月30日から1月3日まで
    2026-12-30T16:01:00+09:00 > 2026年12月30日 16時1分、UTC プラス9
    0:00と7:30 PM > 零時と午後7時30分
    9:00〜17:30、月曜〜金曜 > 9時から17時30分、月曜から金曜
    3〜5日、2~3cm > 3日から5日、2から3センチメートル
    気温は-3.5℃、湿度は４５％ > 気温はマイナス3.5度、湿度は45パーセント
    21.299999999999997 °C > 21.3度
    ¥124,800と$3万と30円/kWh > 124,800円と3万ドルと30円パーキロワット時
    時速は60km/h > 時速は60キロメートル
    1234567890円 > 12億3456万7890円
    03-1234-5678 > ゼロサン、イチニーサンヨン、ゴーロクナナハチ
    コードは4082です > コードはヨンゼロハチニーです
    3-2で勝ち、16:9、1/2カップ > 3対2で勝ち、16対9、2分の1カップ
    銀座1-2-3 > 銀座1の2の3
    5/13に1/4に減り、1・5キロ > 5月13日に4分の1に減り、1.5キロ
    朝9時~夜7時 > 朝9時から夜7時
    3 5 > 3、5
    新しいiPhoneと5G > 新しい iPhone と5G
    **晴れ**で~~千円~~800円の[本](https://a.jp/b) > 晴れで800円の本
    https://example.com/a?b=1へ > example ドット com へ
"""
MANDARIN = """
    2个人，第2个，2月2日，22个，2楼，2 天 > 两个人，第二个，二月二日，二十二个，二楼，两天
    2万，2.05万，１２０００ > 两万，二点零五万，一万两千
    2000年，有2000年的历史，2008个 > 二零零零年，有两千年的历史，两千零八个
    1957-1958年 > 一九五七到一九五八年
    2026-03-05（四）2:05 > 二零二六年三月五日星期四 两点零五分
    9:00-17:30，周一~周五，7:30 PM > 九点到十七点三十分，周一到周五，晚上七点三十分
    气温-3~5℃ > 气温零下三摄氏度到五摄氏度
    是-2.5%，10-20%，是-4 > 是负百分之二点五，百分之十到二十，是负四
    ¥5,999，$3.5万，0.5元/kWh > 五千九百九十九元，三点五万美元，零点五元每千瓦时
    2kg，2~3天，60km/h > 两公斤，两到三天，每小时六十公里
    13812345678，拨打110，302室 > 幺三八幺二三四五六七八，拨打幺幺零，三零二室
    以3:2获胜，1/2杯，5-3=2 > 以三比二获胜，二分之一杯，五减三等于二
    歼-20，A320，16GB，5A级 > 歼 二十，A 三二零，十六 GB，五 A 级
    100，200，300 > 一百，两百，三百
    好的~~我来了~~ > 好的我来了
    《红楼梦》《西游记》 > 红楼梦，西游记
"""


@pytest.mark.parametrize(("text", "expected"), table(JAPANESE))
def test_japanese(text, expected):
    assert said(text, "ja-JP") == expected


@pytest.mark.parametrize(("text", "expected"), table(MANDARIN))
def test_mandarin(text, expected):
    assert said(text, "zh-CN") == said(text, "cmn") == expected


def test_taiwan_has_its_own_dollar_and_says_one_plainly():
    assert said("$200，電話110", "zh-TW") == "两百元，電話一一零"


def test_mandarin_cardinals():
    numbers = [0, 10, 15, 110, 1005, 1200, 2222, 20002, 100010, 220000, 100000001, 10**12]
    assert " ".join(map(cardinal, numbers)) == (
        "零 十 十五 一百一十 一千零五 一千二百 两千二百二十二 两万零二 十万零一十 二十二万 "
        "一亿零一 一万亿"
    )


def test_a_screen_reader_hears_what_is_written():
    assert said("是-3.25，2个，7:05，45%", "zh", faithful=True) == (
        "是负三点二五，两个，七，零五，四十五 百分号"
    )
    assert said("3本で0.25kg、7:05", "ja", faithful=True) == "3本で0.25kg、7, 05"
    assert said("「はい」。", "ja", faithful=True, punctuation="all") == (
        "かぎかっこ はい かぎかっことじ まる"
    )


@pytest.mark.parametrize("language", ["ja", "zh", "en-US"])
@pytest.mark.parametrize(
    "expected",
    [
        "晴れ。|雨！|雪？",
        "「本当！？」|「はい。」|明日。",
        "「晴れです。」と言った。|次。",
        "他说：“好。”|“走吧。”|再见。",
        '他说："好。"|再见。',
        "本当?|はい.|明日。",
        "Yahoo!ニュースと表.txtです。",
    ],
)
def test_sentences_end_without_spaces(expected, language):
    text = expected.replace("|", "")
    starts = [sentence.words[0].written.start for sentence in sentences([text], language)]
    owners = [n for n, part in enumerate(expected.split("|")) for _ in part]
    assert [owners[start] for start in starts] == list(range(owners[-1] + 1))


@pytest.mark.parametrize("language", ["ja", "en-US"])
@pytest.mark.parametrize("text", ["晴れです。", "晴れですか？明", "「晴れです。」明"])
def test_a_sentence_is_released_by_the_character_that_settles_it(text, language):
    reader = Reader(language)
    assert not reader.feed(text[:-1])
    assert len(reader.feed(text[-1])) == 1


@pytest.mark.parametrize(
    ("language", "clause"), [("ja", "今日は3本の木を見て、"), ("zh", "我们看了3棵树，")]
)
def test_a_long_sentence_is_cut_at_its_commas(language, clause):
    parts = sentences([clause * 90], language)
    assert all(part.boundary is Boundary.CLAUSE for part in parts[1:])
    assert all(len(part.shown) <= 120 for part in parts)
    words = [word.text.rstrip("、，.") for part in parts for word in part.words]
    assert words == [said(clause[:-1], language)] * 90


def test_the_lexicon_matches_inside_unspaced_text():
    lexicon = "ja: {日本橋: にっぽんばし, 日本: にほん, HA: ホーム, Tシャツ: ティーシャツ}"
    assert said("日本橋と日本でHAとHATとTシャツ", "ja", lexicon) == (
        "にっぽんばしとにほんでホームと HAT とティーシャツ"
    )


def test_an_entry_with_sounds_is_a_word_of_its_own():
    options = ReadingOptions(parse_lexicon("zh: {重庆: {ipa: ʈʂʰʊŋ}}".encode(), "lexicon"))
    [sentence] = sentences(["我在重庆工作"], "zh", 300, options)
    assert [word.written.text for word in sentence.words] == ["我在", "重庆", "工作"]
    assert sentence.words[1].sound == Sound(Ipa("ʈʂʰʊŋ"), "", "")


def test_a_mark_stays_where_it_was_put():
    [sentence] = sentences(["今日は", Mark("m"), "晴れです。"], "ja")
    assert sentence.words[sentence.anchors[0].word].span == (3, 7)


def test_captions_keep_their_offsets_and_gain_no_spaces():
    text = "**明日**は5km、`Wi-Fi`で「晴れ」、25℃です。"
    written = [word.written for word in sentences([text], "ja")[0].words]
    assert [text[word.start : word.end].strip("*") for word in written] == [
        *["明日**は5km", "Wi-Fi", "で「晴れ", "25℃です"]
    ]
    words = [
        Word(w.text, w.start, w.end, n / 2, n / 2 + 0.5, w.before, w.after)
        for n, w in enumerate(written)
    ]
    assert [cue.lines for cue in cues_for(words, 3)] == [("明日は5km、Wi-Fiで「晴れ」、25℃です。",)]


def test_english_does_not_load_these_rules():
    code = (
        "import sys; from utterd.text.reader import *; read_whole('5 km', 'en', ReadingOptions());"
        "sys.exit(any('.unspaced.' in name for name in sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


FRAGMENTS = [
    *"晴れ と 天气 个 年 日 円 度 万 カ km Wi".split(),
    *"0 2 05 12 2026 ３ 1,000 99999999999999999999 ½".split(),
    *'。 ！ ？ 、 ， ： 「 」 “ ” " （ ） (水) ! ? . : - 〜 / % ¥ ℃ + = ** ~~ [1] … ・'.split(),
    *[" ", "\n", "<mark name='m'/>", "<break/>", "あ、" * 45, "字" * 410],
]
READINGS = [Verbosity(), Verbosity(literal=True), Verbosity(faithful=True, capitals="spell")]


@settings(max_examples=150)
@given(
    st.lists(st.sampled_from(FRAGMENTS), max_size=20).map("".join),
    st.integers(1, 9),
    st.sampled_from(["ja", "zh", "en-US"]),
    st.sampled_from(READINGS),
)
def test_any_chunking_gives_the_same_words_in_order(text, size, language, verbosity):
    def read(pieces):
        return list(Reader(language, 120, ReadingOptions(verbosity=verbosity)).read(pieces))

    passages = read(text[at : at + size] for at in range(0, len(text), size))
    assert passages == read([text])
    words = [word for p in passages if isinstance(p, Sentence) for word in p.words]
    for word, following in itertools.pairwise(words):
        assert 0 <= word.span[0] <= following.span[0] < following.span[1] <= len(text)
    spoken = "".join(word.text for word in words)
    if language == "zh" and not re.search("[ぁ-ヿ]", text):  # kana would make it Japanese
        assert not any(map(str.isdigit, spoken))
    if "~~" not in text:
        assert spoken.count("晴") == text.count("晴")
