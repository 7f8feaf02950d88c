"""Reads the fields that Kokoro-FastAPI adds to OpenAI's request for speech."""

import re

from utterd.frontends.http.casting import FASTEST_SPEED, SLOWEST_SPEED
from utterd.frontends.http.errors import HttpError
from utterd.frontends.http.fields import Fields, wrong_field
from utterd.frontends.http.inline_tags import Alias, TaggedText
from utterd.speech import MAX_VOICE_CHARS, Subject, Verbosity, canonical_tag

_LANGUAGE_CODES = {"a": "en-US", "b": "en-GB", "e": "es", "f": "fr", "h": "hi", "i": "it"}
_LANGUAGE_CODES |= {"j": "ja", "p": "pt-BR", "z": "zh"}
_SUBJECTS: dict[str, Subject] = {
    "unit_normalization": "units",
    "url_normalization": "urls",
    "email_normalization": "emails",
    "optional_pluralization_normalization": "optional endings",
    "phone_normalization": "phone numbers",
    "replace_remaining_symbols": "symbols",
}
_VOICE_NAME = re.compile(rf"[^\[\]\n]{{1,{MAX_VOICE_CHARS}}}")
_LONGEST_GAP_SECONDS = 10


def tagged_input(fields: Fields) -> TaggedText:
    """Return the text of a request for speech, with what its tags may do."""
    custom = fields.section("voice")
    voice = custom.text("id") if custom else fields.text("voice", "")
    has_voice_tags, is_ssml = fields.flag("allow_voice_tags"), fields.flag("ssml")
    if is_ssml and not has_voice_tags:
        raise wrong_field("allow_voice_tags", "true if `ssml` is, since SSML can change the voice")
    text = fields.text("input")
    return TaggedText(text, voice[: MAX_VOICE_CHARS + 1], _aliases(fields), has_voice_tags, is_ssml)


def tagged_dialogue(fields: Fields) -> TaggedText:
    """Return a dialogue's turns as one text. ElevenLabs' names for the fields are accepted too."""
    turns = fields.sections("inputs" if "inputs" in fields and "turns" not in fields else "turns")
    voices = [_voice(turn, "voice_id" if "voice_id" in turn else "voice") for turn in turns]
    texts = [turn.text("text").strip() for turn in turns]
    if not all(texts):
        raise wrong_field("text", "more than spaces")
    seconds = fields.number("pause_between_turns", 0, _LONGEST_GAP_SECONDS, 0)
    pauses = ["", *[f"[pause:{seconds:.3f}s]" if seconds else ""] * (len(turns) - 1)]
    text = "\n\n".join(map("[voice:{}]{}{}".format, voices, pauses, texts))
    return TaggedText(text, voices[0], _aliases(fields), has_voice_tags=True, is_dialogue=True)


def language_of_code(fields: Fields, name: str = "lang_code") -> str | None:
    """Return the tag for one of Kokoro's letters, such as `b`. A language tag stands for itself."""
    code = fields.text(name, "").strip().lower()
    if code in ("", "auto"):
        return None
    if not (tag := _LANGUAGE_CODES.get(code) or canonical_tag(code)):
        raise wrong_field(name, f"one of {', '.join(_LANGUAGE_CODES)}, or a tag such as en-GB")
    return tag


def verbosity(fields: Fields) -> Verbosity:
    """Return the way of reading that `normalization_options` asks for."""
    options, known = fields.options("normalization_options"), ["normalize", *_SUBJECTS]
    if not set(options) <= set(known):
        raise wrong_field("normalization_options", f"an object with only {', '.join(known)}")
    off = (subject for name, subject in _SUBJECTS.items() if not options.flag(name, default=True))
    return Verbosity(literal=not options.flag("normalize", default=True), as_written=frozenset(off))


def wants_download(fields: Fields) -> bool:
    """Say whether the audio is to be kept. A file of timings would keep the text as well."""
    wanted = fields.flag("return_download_link")
    if wanted and fields.flag("return_timing"):
        message = (
            "`return_timing` would store the text, which utterd never does. Leave it out. "
            "POST /dev/captioned_speech gives the time of each word along with the audio."
        )
        raise HttpError(400, "not_supported", message, "return_timing")
    return wanted


def _aliases(fields: Fields) -> dict[str, Alias]:
    given, aliases = fields.options("voice_aliases"), {}
    try:
        for name in given:
            if target := given.section(name):
                rate = target.number("rate", SLOWEST_SPEED, FASTEST_SPEED, 1)
                aliases[name.strip().casefold()] = Alias(_voice(target, "voice"), rate)
            else:
                aliases[name.strip().casefold()] = Alias(_voice(given, name))
    except HttpError:  # whose message would quote the alias
        rates = f"{SLOWEST_SPEED:g} to {FASTEST_SPEED:g}"
        wanted = f'an object whose values are voices, or {{"voice": …, "rate": {rates}}}'
        raise wrong_field("voice_aliases", wanted) from None
    return aliases


def _voice(fields: Fields, name: str) -> str:
    if not _VOICE_NAME.fullmatch(voice := fields.text(name).strip()):
        raise wrong_field(name, "the name of a voice")
    return voice
