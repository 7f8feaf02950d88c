"""Mandarin words for numbers and signs. Every digit becomes a character.

The words are in simplified characters for every region, since they are only heard.
"""

import re

from utterd.text.languages.unspaced.wording import Wording, pairs

_DIGITS = str.maketrans("0123456789", "零一二三四五六七八九")
_PLACES = ((10**8, "亿"), (10**4, "万"), (1000, "千"), (100, "百"), (10, "十"))
_MAX_DIGITS = 16
_LAST_YEAR = 2100
_MEASURES = (
    "[个個位名人只隻条條张張本件台臺辆輛架艘部次遍趟回场場天周週岁歲秒点點种種类類份杯瓶碗盒包袋箱"
    "双雙对對套间間家所座栋棟颗顆粒片块塊元角毛斤克吨噸米里升度倍成盏盞扇把支枝根首篇页頁句项項门門"
    "节節头頭匹棵朵枚封步圈口道款笔筆票局瓦伏磅亩畝百千万萬亿億]"
    "|年(?![级級])|分|小[时時]|公[里斤分尺升顷頃吨噸]|[厘毫微纳][米升克秒安]|[平立]方|英[里尺寸镑鎊]"
    "|[美欧歐日港韩韓]元|[摄攝华華]氏|星期|[汤湯茶]匙|勺"
)
_MEASURE = re.compile(_MEASURES)
_REST_OF_A_RANGE = re.compile(r"(?:[到至或][\d.]+)? ?")
_LATER_YEARS = re.compile(r"(?:[到至和与與及或、/]\d{2,4})*")
_ORDINAL = re.compile(r"(?:第|星期|[周週]|[\d零十百千万萬]|分之) ?$")
_LEADS_TO_A_SPAN = re.compile(r"(?:[有了达達约約近过過续續]|距今|[历歷][经經时時]) ?$")
_ENDS_A_SPAN = re.compile(r"年(?:的?[历歷]史|之久|[来來])")
_LABELLED = re.compile(r"[室房型路线線]|[号號]房|次(?:列[车車]|航班)")
_PADDED = re.compile(r"[月日号號点點时時]")


def cardinal(number: int, *, leads: bool = True) -> str:
    """Spell a whole number. Only a leading ten drops its 一, as in 十五 but 一百一十五."""
    for size, name in _PLACES:
        if number >= size:
            count, rest = divmod(number, size)
            head = cardinal(count, leads=leads)
            if count == 2 and (size >= 1000 or (size == 100 and leads)) and (leads or size == 1000):
                head = "两"
            elif count == 1 and size == 10 and leads:
                head = ""
            gap = "零" * (rest < size // 10)
            return head + name + (gap + cardinal(rest, leads=False) if rest else "")
    return str(number).translate(_DIGITS)


class Mandarin(Wording):
    code = "zh"
    comma = "，"
    to = "到"
    versus = "比"
    minus = "负"
    below_zero = "零下"
    subtract = "减"
    dash = "杠"
    dot = "点"
    per = "每"
    fraction = "{bottom}分之{top}"
    weekday = "星期{}"
    signs = pairs(
        "% 百分号 & 和 + 加 = 等于 @ 艾特 / 斜杠 ° 度 $ 美元 € 欧元 £ 英镑 ¥ 元 § 节 ± 正负 × 乘 "
        "÷ 除以 < 小于 > 大于 ≤ 小于等于 ≥ 大于等于 ≈ 约等于 # 井号"
    )
    punctuation = pairs(
        "。 句号 、 顿号 ， 逗号 ！ 感叹号 ？ 问号 ： 冒号 ； 分号 · 间隔号 "
        "《 左书名号 》 右书名号 "
        '「 左引号 」 右引号 " 引号 ( 左括号 ) 右括号 . 点 , 逗号 ! 感叹号 ? 问号 : 冒号 ; 分号 '
        "- 横杠 * 星号 _ 下划线 ~ 波浪号 ～ 波浪号 ℃ 摄氏度 ￥ 元 ＋ 加 ＝ 等于"
    )
    own_units = pairs(
        "% 百分之{0} ‰ 千分之{0} ¥ {0}元 s {0}秒 W {0}瓦 V {0}伏 hPa {0}百帕 kPa {0}千帕 "
        "kg {0}公斤 m2 {0}平方米 km2 {0}平方公里 cm2 {0}平方厘米 m3 {0}立方米 dB {0}分贝 "
        "Wh {0}瓦时 mAh {0}毫安时 μg/m3 {0}微克每立方米 μg/m³ {0}微克每立方米 mm/h 每小时{0}毫米"
    )

    counters = f"{_MEASURES}|[年月日号號时時层層楼樓级級章集期届屆多余餘]|世[纪紀]"
    before_code = (
        r"[号號][码碼]?|[电電][话話]|手[机機]|[热熱][线線]|[拨撥]打?|致[电電]|[码碼]|[邮郵][编編]"
        r"|PIN|ID"
    )
    before_score = r"比[分例率数數]?|以|[战戰]成|[战戰]绩"
    after_score = (
        r"的?比[分例]|[战戰击擊大险險完获獲][胜勝败敗]|[胜勝负負]|不[敌敵]"
        r"|[领領]先|落[后後]|[战戰]平"
    )
    after_date = r"起|至|截止|[当當]天"
    before_minus = "[是为為到至于於约約温溫低高达達在了有和]"
    weekday_in_brackets = r"(?:星期|[周週])?([一二三四五六日天])"

    def __init__(self, *, is_taiwanese: bool) -> None:
        super().__init__()
        self._one_in_a_code = "一" if is_taiwanese else "幺"
        for symbol in "kB MB GB TB PB ppm ppb".split():  # people say the letters
            self.units.pop(symbol, None)
        if is_taiwanese:
            self.currencies |= {"$": "{0}元", "NT$": "新台币{0}元", "¥": "{0}日元"}

    def digits(self, digits: str) -> str:
        return digits.translate(_DIGITS).replace("一", self._one_in_a_code)

    def clock(self, hour: int, minute: int, second: int, half: str) -> str:
        parts = ("凌晨", "上午") if half == "a" else ("下午", "晚上")
        minutes = f"{minute:02}分" if minute else "0分" * bool(second)
        return f"{parts[hour % 12 >= 6] * bool(half)}{hour}点{minutes}" + f"{second}秒" * bool(
            second
        )

    def number(self, written: str, before: str, after: str) -> str:
        whole, _, decimals = written.replace(",", "").partition(".")
        if decimals:
            start = whole if len(whole) > _MAX_DIGITS else cardinal(int(whole))
            return f"{start}点{decimals}".translate(_DIGITS)
        if len(whole) == 2 and _PADDED.match(after):
            whole = str(int(whole))
        if len(whole) > _MAX_DIGITS or whole.startswith("0") or _is_a_year(written, before, after):
            return whole.translate(_DIGITS)
        is_in_a_name = before[-1:].isascii() and before[-1:].isalpha()
        if len(written) in (3, 4) and (_LABELLED.match(after) or is_in_a_name):
            return self.digits(whole)
        if whole == "2" and not is_in_a_name and _counts(before, after):
            return "两"
        return cardinal(int(whole))


def _skip(pattern: re.Pattern[str], text: str) -> str:
    return pattern.sub("", text, count=1) if pattern.match(text) else text


def _counts(before: str, after: str) -> bool:
    """Tell 两个 and 两点 from 第二个, 二月 and 二分之一."""
    after = _skip(_REST_OF_A_RANGE, after)
    if _ORDINAL.search(before) or after.startswith("分之"):
        return after[:1] in ("千", "万", "萬") and not before.endswith("第")
    return bool(_MEASURE.match(after))


def _is_a_year(written: str, before: str, after: str) -> bool:
    """Tell 2000年, the year, from 有2000年的历史 and 2000个."""
    if not (len(written) == 4 and written.isdigit() and int(written) <= _LAST_YEAR):
        return False
    after, is_round = _skip(_LATER_YEARS, after).lstrip(), written.endswith("00")
    if after.startswith("年"):
        return not (is_round and (_LEADS_TO_A_SPAN.search(before) or _ENDS_A_SPAN.match(after)))
    is_counted = _MEASURE.match(after) or after[:1] in ("多", "余", "餘") or before.endswith("第")
    return int(written) > 1900 and not (is_round or is_counted)
