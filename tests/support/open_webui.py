"""Real Open WebUI, with a data folder of its own and nothing that reaches out."""

import contextlib
import os
import subprocess

from tests.support.home import running, wait_until

PORT = 8080
_OFF = """
ENABLE_OPENAI_API ENABLE_OLLAMA_API ENABLE_VERSION_UPDATE_CHECK ENABLE_COMMUNITY_SHARING ENABLE_OTEL
ENABLE_PIP_INSTALL_FRONTMATTER_REQUIREMENTS ENABLE_EVALUATION_ARENA_MODELS ANONYMIZED_TELEMETRY
RAG_EMBEDDING_MODEL_AUTO_UPDATE RAG_RERANKING_MODEL_AUTO_UPDATE WHISPER_MODEL_AUTO_UPDATE WEBUI_AUTH
""".split()
_ON = """
OFFLINE_MODE HF_HUB_OFFLINE HF_HUB_DISABLE_TELEMETRY DO_NOT_TRACK SCARF_NO_ANALYTICS
ORT_DISABLE_TELEMETRY BYPASS_EMBEDDING_AND_RETRIEVAL
""".split()


@contextlib.contextmanager
def open_webui(program, folder, inside):
    """Run it inside a network namespace. With `WEBUI_AUTH` off, a visitor is its administrator."""
    (folder / "static").mkdir()
    variables = dict.fromkeys(_OFF, "false") | dict.fromkeys(_ON, "true")
    variables |= {"PATH": os.environ["PATH"], "HOME": folder, "DATA_DIR": folder}
    variables |= {"STATIC_DIR": folder / "static"}  # or it rewrites files of its installation
    # Its own engines would download a model: one at the start, and one on saving audio settings.
    variables |= {"RAG_EMBEDDING_ENGINE": "openai", "AUDIO_STT_ENGINE": "web"}
    command = [*inside, program, "serve", "--host", "127.0.0.1", "--port", PORT]
    probe = [*inside, "bash", "-c", f": < /dev/tcp/127.0.0.1/{PORT}"]
    log = folder / "open-webui.log"
    with (
        log.open("w") as file,
        running(command, env=variables, cwd=folder, stdout=file, stderr=file) as process,
    ):

        def has_started():
            assert process.poll() is None, log.read_text()
            has_begun = "Started server process" in log.read_text()
            return has_begun and not subprocess.run(probe, capture_output=True).returncode

        wait_until(has_started, seconds=600)
        yield
