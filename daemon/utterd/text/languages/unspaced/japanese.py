"""Japanese words for numbers and signs.

Amounts keep their digits. OpenJTalk reads those together with their counters, and knows the sound
changes: 3本 is "sanbon", and 1日 is "tsuitachi" after a month.
"""

import re

from utterd.text.languages.unspaced.wording import Wording, pairs

_DIGITS = "ゼロ イチ ニー サン ヨン ゴー ロク ナナ ハチ キュー".split()
_PADDED = re.compile(r"[月日時分秒]")
_LARGE_UNITS = ("", "万", "億", "兆")


class Japanese(Wording):
    code = "ja"
    comma = "、"
    to = "から"
    versus = "対"
    minus = below_zero = subtract = "マイナス"
    dash = "の"
    dot = "ドット"
    per = "パー"
    fraction = "{bottom}分の{top}"
    weekday = "{}曜日"
    signs = pairs(
        "% パーセント & アンド + プラス = イコール @ アット / スラッシュ ° 度 $ ドル € ユーロ "
        "£ ポンド ¥ 円 § セクション ± プラスマイナス × かける ÷ わる < 小なり > 大なり "
        "≤ 小なりイコール ≥ 大なりイコール ≈ 約 # ナンバー"
    )
    punctuation = pairs(
        "。 まる 、 てん ， コンマ ！ 感嘆符 ？ 疑問符 ： コロン ； セミコロン ・ なかぐろ "
        "「 かぎかっこ 」 かぎかっことじ 『 二重かぎかっこ 』 二重かぎかっことじ ( かっこ "
        ") かっことじ . ドット , コンマ ! 感嘆符 ? 疑問符 : コロン ; セミコロン - ハイフン "
        "# シャープ * アスタリスク _ アンダーバー ~ チルダ 〜 なみせん ～ なみせん ℃ 度 ￥ 円 "
        "＋ プラス ＝ イコール 〒 郵便番号 ※ こめじるし"
    )
    own_units = pairs(
        "°C {0}度 °F 華氏{0}度 $ {0}ドル £ {0}ポンド ¥ {0}円 m2 {0}平方メートル "
        "km2 {0}平方キロメートル cm2 {0}平方センチメートル m3 {0}立方メートル dB {0}デシベル "
        "KB {0}キロバイト Mbps {0}メガビーピーエス Gbps {0}ギガビーピーエス Wh {0}ワット時 "
        "mAh {0}ミリアンペア時 cc {0}シーシー μg/m3 {0}マイクログラムパー立方メートル "
        "μg/m³ {0}マイクログラムパー立方メートル mm/h 毎時{0}ミリ"
    ) | {"° C": "{0}度"}

    counters = (
        r"[年月日時分秒週人名個本枚台回件円歳才度倍点冊匹頭杯階位番割万億兆千つ泊話章巻号席社店票歩字行]"
        r"|[かヶカヵケ箇][月所国]|種類|世紀|[ァ-ヺ]"
    )
    repeated_counters = "日(?!間)|人|つ|月|時(?!間)"
    before_code = r"番号|電話|コード|パスワード|内線|TEL|Tel|FAX|PIN|ID"
    before_score = r"スコア|比率?|得点|結果|試合"
    after_score = (
        r"で?(?:勝|敗|負|快勝|完勝|圧勝|大勝|逆転|引き分|リード|下し|破)|の(?:割合|比|同点)"
    )
    after_date = r"から|まで|より|以降|発売|開催|締"
    before_minus = "[ぁ-ん温低高約]"
    weekday_in_brackets = r"([月火水木金土日])(?:曜日?)?"

    def digits(self, digits: str) -> str:
        return "".join(_DIGITS[int(digit)] for digit in digits)

    def clock(self, hour: int, minute: int, second: int, half: str) -> str:
        parts = [{"a": "午前", "p": "午後", "": ""}[half], f"{hour % 12 if half else hour}時"]
        return "".join(
            [*parts, f"{minute}分" * bool(minute or second), f"{second}秒" * bool(second)]
        )

    def number(self, written: str, before: str, after: str) -> str:
        if len(written) == 2 and _PADDED.match(after):
            written = str(int(written))
        if written == "0" and after.startswith("時"):
            return "れい" if after.startswith("時半") else "零"  # OpenJTalk would say "zero"
        whole = written.replace(",", "")
        is_an_amount = whole != written or whole.endswith("0000") or re.match(self.counters, after)
        if is_an_amount and re.fullmatch(r"[1-9]\d{8,15}", whole):  # or it may be read as a code
            groups = [(int(whole) // 10_000**n % 10_000, _LARGE_UNITS[n]) for n in (3, 2, 1, 0)]
            return "".join(f"{value}{unit}" for value, unit in groups if value)
        return written
