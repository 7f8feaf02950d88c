"""`sd_utterd`, which speech-dispatcher starts. It ignores its one argument, a file's name."""

import asyncio
import logging
import sys

from utterd import paths
from utterd.config.settings import Settings, load_settings
from utterd.frontends.speechd.applied_options import AppliedOptions
from utterd.frontends.speechd.module import run
from utterd.frontends.speechd.source import SpeechSource
from utterd.voices.store import Store


def main() -> int:
    if sys.stdin.isatty():
        print("speech-dispatcher starts this program. Run: utterd setup speech-dispatcher")
        return 2
    logging.basicConfig(format="sd_utterd: %(message)s")
    try:
        settings = load_settings()
    except Exception as error:  # a blind user needs speech to repair the file
        logging.warning("Using the default settings. %s", error)
        settings = Settings()
    store = Store(paths.data_folder())
    source = SpeechSource(paths.socket_path(), store, settings.speech)
    asyncio.run(run(source, AppliedOptions(settings.screen_reader).current))
    return 0
