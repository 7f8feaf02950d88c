"""Accepts wyoming-piper's flags, so that its command line works unchanged for `utterd serve`."""

import argparse
import logging
import os
from typing import TYPE_CHECKING, Any

from utterd import __version__
from utterd.cli.arguments import between
from utterd.text.items import FASTEST, SLOWEST

if TYPE_CHECKING:
    from utterd.config.overrides import Override

_log = logging.getLogger(__name__)
_NO_OMNIVOICE = "utterd has no OmniVoice"
_IGNORED_SWITCHES = {
    "--no-streaming": "utterd always streams",
    "--update-voices": "the catalogue comes with utterd",
}
_IGNORED = {
    "--download-dir": "voices are stored in utterd's own folder, under XDG_DATA_HOME",
    "--noise-w-scale": "it follows --noise-scale in proportion",
    "--noise-w": "it follows --noise-scale in proportion",
    "--auto-punctuation": "utterd finds the ends of sentences by itself",
    "--samples-per-chunk": "audio is sent as it is computed",
    "--web-server-allow": "use `allow` in the configuration; only the owner can change anything",
    "--log-format": "the log has one format",
    "--backend": "each voice has its own engine",
    "--omnivoice-steps": _NO_OMNIVOICE,
    "--omnivoice-ref-dir": _NO_OMNIVOICE,
    "--omnivoice-language": _NO_OMNIVOICE,
    "--omnivoice-onnx-repo": _NO_OMNIVOICE,
}


def register(parser: argparse.ArgumentParser) -> None:
    ignored = ", ".join([*_IGNORED, *_IGNORED_SWITCHES])
    add = parser.add_argument_group("from wyoming-piper", f"Ignored: {ignored}.").add_argument
    add("--speaker", metavar="NAME", help="of the default voice: a name or a number")
    add(
        "--length-scale",
        type=between(1 / FASTEST, 1 / SLOWEST),
        metavar="X",
        help="sets `rate` to 1/X",
    )
    add("--noise-scale", metavar="T", help="sets `temperature`")
    add("--sentence-silence", metavar="SECONDS", help="sets `pauses.sentence`")
    add(
        "--zeroconf",
        dest="announced_as",
        nargs="?",
        const="piper",
        metavar="NAME",
        help="announce the daemon under this name, by default piper",
    )
    add("--use-cuda", action="store_true", help="the same as --device auto")
    add("--web-server", action="store_true", help="the same as --http HOST:PORT")
    add("--web-server-host", default="127.0.0.1", metavar="HOST", help="default: 127.0.0.1")
    add("--web-server-port", default="5000", metavar="PORT", help="default: 5000")
    add("--local-files-only", action="store_true", help="download nothing")
    add("--version", action="version", version=f"utterd {__version__}")
    for flag in _IGNORED:
        add(flag, dest=flag, help=argparse.SUPPRESS)
    for flag in _IGNORED_SWITCHES:
        add(flag, dest=flag, action="store_const", const="", help=argparse.SUPPRESS)


def adopt(options: argparse.Namespace) -> list["Override"]:
    """Return the settings that the flags stand for, and say which flags have no meaning here."""
    for flag, reason in (_IGNORED | _IGNORED_SWITCHES).items():
        if getattr(options, flag) is not None:
            _log.warning("%s is ignored: %s.", flag, reason)
    for folder in options.data_dir or ():
        if not os.path.lexists(folder):
            _log.warning("--data-dir %s does not exist, so no voice comes from there.", folder)
    if options.local_files_only:
        os.environ["HF_HUB_OFFLINE"] = "1"  # for the installs, which are child processes
    host, scale = options.web_server_host, options.length_scale
    address = f"{f'[{host}]' if ':' in host else host}:{options.web_server_port}"
    meanings: dict[str, tuple[object, dict[str, Any]]] = {
        "--data-dir": (options.data_dir, {"voice_folders": options.data_dir}),
        "--speaker": (options.speaker, {"speaker": options.speaker}),
        "--length-scale": (scale, {"rate": str(1 / (scale or 1))}),
        "--noise-scale": (options.noise_scale, {"temperature": options.noise_scale}),
        "--sentence-silence": (
            options.sentence_silence,
            {"pauses": {"sentence": options.sentence_silence}},
        ),
        "--zeroconf": (
            options.announced_as,
            {"zeroconf": options.zeroconf or "true", "zeroconf_name": options.announced_as},
        ),
        "--use-cuda": (options.use_cuda and not options.device, {"device": "auto"}),
        "--web-server": (options.web_server, {"http": [*(options.http or ()), address]}),
    }
    return [(flag, settings) for flag, (is_given, settings) in meanings.items() if is_given]
