"""URLs, emails, paths, file names, entity ids and network addresses."""

import re
from collections.abc import Iterator

from utterd.text.languages import Language
from utterd.text.rule import Match, Rule
from utterd.text.rules.context import END, START, any_of
from utterd.text.rules.numerals import as_letters, read_digits, read_whole

_DOMAINS = (
    "com org net edu gov mil int info biz io ai app dev co uk us ca au nz ie dk de se no fi nl fr "
    "es eu ch local lan home tv cloud xyz"
).split()
_EXTENSIONS = (
    "txt pdf doc docx xls xlsx ppt pptx csv json yaml yml xml html htm css js ts py sh md log conf "
    "cfg ini toml db zip tar gz png jpg jpeg gif svg mp3 mp4 wav flac mkv mov exe bin iso bak onnx"
).split()
_ENTITY_DOMAINS = (
    "automation button calendar camera climate counter cover event fan group humidifier light lock "
    "notify number person remote scene script select sensor siren sun switch timer todo tts update "
    "vacuum valve weather zone"
).split()

_TAIL = r"""(?:[^ <>"()\[\]]*[^\s<>"()\[\].,;:!?'])?"""
_NAME = r"[^\W_][\w-]*"
_OCTET = r"(?:25[0-5]|2[0-4]\d|1?\d?\d)"
_BYTE = r"[0-9A-Fa-f]{2}"
_UUID = r"(?i)(?<![^\W_])[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}(?![^\W_])"
_WEB_ADDRESS = re.compile(r"(?i)(?:https?://(?:www\.)?|www\.)([^/?#]+)(.*)")
_MAX_PATH_CHARS = 20
_PART = re.compile(r"[^\W\d_⁰¹²³⁴-⁹]+|\d+|.")
_HAS_VOWEL = re.compile(r"[aeiouy]|[^a-z]", re.I)


def rules(language: Language) -> Iterator[Rule]:
    names = language.tables.symbols | language.tables.symbol_names

    def read_part(part: str) -> str:
        if re.fullmatch(r"(?:19|20)\d\d", part):
            return language.grammar.year(int(part))
        if part.isdecimal():
            return read_whole(part, language) if len(part) <= 2 else read_digits(part, language)
        if not part.isalpha():
            return part if part.isdigit() else names.get(part, "")  # a power is read later
        is_word = _HAS_VOWEL.search(part) and part.lower() not in ("io", "ai", "uk", "eu", "us")
        if part in language.tables.abbreviations:  # "/etc" is no "et cetera"
            return as_letters(part)
        return part if is_word or len(part) == 1 else as_letters(part)

    def read_address(match: Match) -> str:
        address = re.sub(r"(?i)^https?://|^mailto:|(?<=\w)/$", "", match[0])
        return " ".join(map(read_part, _PART.findall(address)))

    def read_url(match: Match) -> str:
        """Name only the site if the rest is more than anyone could note down by ear."""
        url = _WEB_ADDRESS.fullmatch(match[0])
        if url and (len(url[2]) > _MAX_PATH_CHARS or re.search("[?#%]", url[2])):
            return " ".join(map(read_part, _PART.findall(url[1])))
        return read_address(match)

    def read_name(match: Match) -> str:
        return " ".join(read_part(part) for part in _PART.findall(match[0]) if part != "_")

    def read_ip(match: Match) -> str | None:
        if language.grammar.group_mark == "." and re.fullmatch(r"\d\d?(\.\d{3})+", match[0]):
            return None  # billions
        words = f" {language.phrases.dot} ".join(map(read_part, match[1].split(".")))
        if match[2]:
            words += f" {language.phrases.port} {read_digits(match[2], language)}"
        return words

    def read_hexadecimal(match: Match) -> str | None:
        if not re.search("[a-fA-F]", match[0]):
            return None
        groups = re.split("[ :-]+", match[0].upper())
        return ", ".join(" ".join(read_part(char) for char in group) for group in groups)

    url = rf"(?i)\b(?:[a-z]{{2,8}}:///?|www\.|mailto:)\w{_TAIL}"
    yield Rule(url, read_url, r":|[wW]\.").about("urls")
    yield Rule(rf"(?<![\w.+-])[\w.+-]+@{_NAME}(?:\.{_NAME})+", read_address, "@").about("emails")
    yield Rule(rf"{START}({_OCTET}(?:\.{_OCTET}){{3}})(?::(\d{{1,5}}))?{END}", read_ip, r"\.\d")
    yield Rule(
        r"(?i)(?<![\w:])[0-9a-f]{1,4}(?:::?[0-9a-f]{1,4}){3,7}(?!:?\w|::)", read_hexadecimal, ":"
    )
    yield Rule(_UUID, read_hexadecimal, r"-\w{4}-")
    yield Rule(  # bytes, as in a hardware address or a dump
        rf"(?<![\w:-])(?=.{{0,8}}\d){_BYTE}([ -]){_BYTE}(?:\1{_BYTE}){{3,}}(?![\w:])",
        read_hexadecimal,
        r"\b\w\w[ -]\w\w[ -]\w\w[ -]",
    )
    yield Rule(r"(?<![^ (\"'])(?:~|\.{1,2})?/\.?[^\W\d]" + _TAIL, read_address, "/")
    yield Rule(rf"\b[A-Za-z]:\\{_TAIL}", read_address, r"\\")
    yield Rule(
        rf"(?<![\w.-])(?:[a-z]+_[a-z_]+|{any_of(_ENTITY_DOMAINS)})\.(?!{any_of(_EXTENSIONS)}\b)[a-z0-9_]+\b",
        read_name,
        r"[a-z]\.[a-z0-9]",
    )
    yield Rule(
        rf"(?<![\w./-])(?:{_NAME}[./])*{_NAME}\.{any_of(_DOMAINS + _EXTENSIONS)}\b"
        rf"(?::\d+)?(?:/{_TAIL})?",
        read_address,
        r"\w\.[a-z]{2}",
    ).about("urls")
    yield Rule(r"\b[^\W_]+(?:_+[^\W_]+)+\b", read_name, "_")
