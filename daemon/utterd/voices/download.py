"""Fetches one pinned file from the Hugging Face hub, and checks it."""

import logging
import os
import shutil
import sys
from pathlib import Path
from typing import Any

import huggingface_hub
from huggingface_hub import errors as hub_errors
from tqdm import tqdm

from utterd.checksums import digest
from utterd.errors import UtterdError
from utterd.voices.catalogue import HubFile

_log = logging.getLogger(__name__)
_SHA1_DIGITS, _SHA256_DIGITS = 40, 64


class _Progress(tqdm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **options: Any) -> None:
        options.pop("name", None)
        animate = sys.stderr.isatty() and os.environ.get("TERM") != "dumb"
        animate &= _log.isEnabledFor(logging.INFO)
        options.update(disable=not animate, leave=False)
        super().__init__(*args, **options)


def download(file: HubFile, folder: Path) -> Path:
    name = Path(file.path).name
    try:
        url = huggingface_hub.hf_hub_url(file.repo, file.path, revision=file.revision)
        metadata = huggingface_hub.get_hf_file_metadata(url)
        _require_room(folder, metadata.size or 0)
        _log.info("Downloading %s (%s).", name, tqdm.format_sizeof(metadata.size or 0, "B"))
        path = Path(
            huggingface_hub.hf_hub_download(
                file.repo,
                file.path,
                revision=file.revision,
                local_dir=folder,
                force_download=True,
                tqdm_class=_Progress,
            )
        )
    except UtterdError:
        raise
    except Exception as error:  # the hub's HTTP library, and so its errors, vary by release
        if isinstance(error, OSError) and error.errno:
            raise
        raise UtterdError(_explain(error, file)) from error
    if not (_matches_hub(path, metadata.etag or "") and _matches_catalogue(path, file)):
        raise UtterdError(f"{name} arrived corrupt: its checksum is wrong. Try again.")
    if file.reported_sha256 and digest(path, "sha256") != file.reported_sha256:
        _log.warning("%s has the hub's checksum, but not the one that others reported.", name)
    return path


def _require_room(folder: Path, size: int) -> None:
    free = shutil.disk_usage(folder).free
    if free < size:
        raise UtterdError(
            f"The disk is full: the download needs {size / 1e6:.0f} MB in {folder}, which has "
            f"{free / 1e6:.0f} MB. Free some space and try again."
        )


def _explain(error: BaseException, file: HubFile) -> str:
    status = getattr(getattr(error, "response", None), "status_code", None)
    if isinstance(error, hub_errors.GatedRepoError):
        return (
            f"{file.repo} is gated. Accept its terms at https://huggingface.co/{file.repo}, "
            "set HF_TOKEN to your access token, and try again."
        )
    if status in (401, 403, 404):
        return (
            f"The hub refused {file.path} from {file.repo} (HTTP {status}). If it needs a login, "
            "set HF_TOKEN. If you have the files, install them with: utterd voices add"
        )
    if isinstance(error, hub_errors.OfflineModeIsEnabled):
        return f"Cannot download {file.path}: HF_HUB_OFFLINE is set. Unset it and try again."
    cause = str(error).partition("\n")[0] or type(error).__name__
    return (
        f"The download of {file.path} from {file.repo} failed ({cause}). "
        "Check the network and try again."
    )


def _matches_hub(path: Path, etag: str) -> bool:
    """The hub names a large file by its SHA-256, and a small one by its git object id."""
    if len(etag) == _SHA256_DIGITS:
        return digest(path, "sha256") == etag
    if len(etag) == _SHA1_DIGITS:
        return digest(path, "sha1", b"blob %d\0" % path.stat().st_size) == etag
    return True


def _matches_catalogue(path: Path, file: HubFile) -> bool:
    return file.md5 is None or digest(path, "md5") == file.md5
