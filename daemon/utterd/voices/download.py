"""Fetches one pinned file from the Hugging Face hub or from GitHub, and checks it.

The hub's library gives the address, the login, the metadata and the connection. Its own download
cannot be used: it starts from nothing in each process, and gives up on a server's error.
"""

import hashlib
import logging
import math
import os
import shutil
import time
from dataclasses import dataclass
from pathlib import Path

import huggingface_hub
from huggingface_hub import constants as hub_constants
from huggingface_hub import errors as hub_errors
from huggingface_hub.utils import build_hf_headers  # type: ignore[attr-defined]
from tqdm import tqdm

from utterd.checksums import digest
from utterd.errors import UtterdError
from utterd.progress import progress_bar
from utterd.voices import retry
from utterd.voices.catalogue import HubFile
from utterd.voices.ownership import delete_files, download_path

_log = logging.getLogger(__name__)
_SHA1_DIGITS, _SHA256_DIGITS = 40, 64
_PARTIAL_CONTENT, _RANGE_NOT_SATISFIABLE = 206, 416
_GITHUB = "https://raw.githubusercontent.com"
_UNCOMPRESSED = {"Accept-Encoding": "identity"}


@dataclass(frozen=True)
class _Metadata:
    url: str
    headers: dict[str, str]
    """What to send with the request for the file."""
    size: int | None
    etag: str = ""
    """The hub's hash of the file."""


def download(file: HubFile, folder: Path) -> Path:
    """Download into a subfolder of `folder` and return the path. A partial download is resumed."""
    key = hashlib.sha256(repr((file.repo, file.revision, file.path)).encode()).hexdigest()[:16]
    path = download_path(folder, key, Path(file.path).name)
    path.parent.mkdir(parents=True, exist_ok=True)
    is_resumed = _size(path) > 0
    # A resumed file may have been corrupted by a power cut, so it is tried again from the start.
    try:
        if not (_fetch_checked(file, path) or (is_resumed and _fetch_checked(file, path))):
            raise UtterdError(f"{path.name} arrived corrupt: its checksum is wrong. Try again.")
    except UtterdError:
        if not _size(path):  # there is nothing to resume
            delete_files(path.parent, [path])
        raise
    if file.reported_sha256 and digest(path, "sha256") != file.reported_sha256:
        _log.warning(
            "%s arrived whole, but its checksum is not the one that others reported.", path.name
        )
    return path


def _fetch_checked(file: HubFile, path: Path) -> bool:
    """Fetch the file and say whether its checksums match. If they do not, delete it."""
    if _matches_hub(path, _fetch_patiently(file, path)) and _matches_catalogue(path, file):
        return True
    path.unlink()
    return False


def _fetch_patiently(file: HubFile, path: Path) -> str:
    """Finish the download, retrying after temporary errors. Return the hub's ETag for the file."""
    metadata, failures, furthest = None, 0, _size(path)
    while True:
        try:
            if not metadata:
                metadata = _ask_github(file) if file.site == "github" else _ask_hub(file)
                _prepare(path, metadata.size or 0)
            _fetch_rest(metadata, path)
            return metadata.etag
        except UtterdError:
            raise
        except Exception as error:  # the hub's HTTP library, and so its errors, vary by release
            if isinstance(error, OSError) and error.errno:
                raise
            if _size(path) > furthest:
                failures, furthest = 0, _size(path)
            wait = retry.seconds_to_wait(error, failures, bool(metadata), time.time())
            if wait is None:
                raise UtterdError(_explain(error, file, _size(path))) from error
            _log.info("%s: %s. Trying again in %.0f s.", path.name, _cause(error), wait)
            time.sleep(wait)
            failures += 1


def _ask_hub(file: HubFile) -> _Metadata:
    url = huggingface_hub.hf_hub_url(file.repo, file.path, revision=file.revision)
    found = huggingface_hub.get_hf_file_metadata(url)
    return _Metadata(url, build_hf_headers() | _UNCOMPRESSED, found.size, found.etag or "")


def _ask_github(file: HubFile) -> _Metadata:
    """GitHub must not get the hub's token, and its ETag is no checksum of the file."""
    endpoint = (os.environ.get("UTTERD_GITHUB_ENDPOINT") or _GITHUB).rstrip("/")
    url = f"{endpoint}/{file.repo}/{file.revision}/{file.path}"
    timeout = hub_constants.HF_HUB_ETAG_TIMEOUT
    reply = huggingface_hub.get_session().head(url, headers=_UNCOMPRESSED, timeout=timeout)
    huggingface_hub.hf_raise_for_status(reply)
    size = reply.headers.get("Content-Length", "")
    return _Metadata(url, _UNCOMPRESSED, int(size) if size.isdecimal() else file.size)


def _prepare(path: Path, size: int) -> None:
    if _size(path) > size:
        path.unlink()
    path.touch()  # which also keeps it from expiring
    _require_room(path.parent, size - _size(path))
    done, whole = (tqdm.format_sizeof(count, "B") for count in (_size(path), size))
    if not _size(path):
        _log.info("Downloading %s (%s).", path.name, whole)
    elif _size(path) < size:
        _log.info("Resuming %s at %s of %s.", path.name, done, whole)


def _fetch_rest(metadata: _Metadata, path: Path) -> None:
    """Append what is missing. Each piece goes to the file as it comes, so a kill loses nothing."""
    url, size, headers = metadata.url, metadata.size, dict(metadata.headers)
    start = _size(path) if size else 0
    if start == size:
        return
    if start:
        headers["Range"] = f"bytes={start}-"
    timeout = hub_constants.HF_HUB_DOWNLOAD_TIMEOUT
    with huggingface_hub.get_session().stream(
        "GET", url, headers=headers, timeout=timeout
    ) as reply:
        if start and reply.status_code == _RANGE_NOT_SATISFIABLE:
            path.write_bytes(b"")
            raise ConnectionError("the server cannot resume it")
        huggingface_hub.hf_raise_for_status(reply)
        if reply.status_code != _PARTIAL_CONTENT:  # a mirror may ignore the range
            start = 0
        progress = progress_bar(initial=start, total=size, unit="B", unit_scale=True)
        with path.open("ab" if start else "wb") as output, progress:
            for piece in reply.iter_bytes():
                progress.update(output.write(piece))
                output.flush()
                if size and output.tell() > size:
                    return  # it may never end, and its checksum is wrong already
    if size and _size(path) < size:
        raise ConnectionError("the connection closed early")


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def _cause(error: BaseException) -> str:
    if status := retry.status_of(error):
        return f"HTTP {status}"
    return str(error).partition("\n")[0].rstrip(".") or type(error).__name__


def _require_room(folder: Path, size: int) -> None:
    free = shutil.disk_usage(folder).free
    if free < size:
        raise UtterdError(
            f"The disk is full: the download needs {size / 1e6:.0f} MB in {folder}, which has "
            f"{free / 1e6:.0f} MB. Free some space and try again."
        )


def _explain(error: BaseException, file: HubFile, bytes_kept: int) -> str:
    status = retry.status_of(error)
    if isinstance(error, hub_errors.GatedRepoError):
        return (
            f"{file.repo} is gated. Accept its terms at https://huggingface.co/{file.repo}, "
            "set HF_TOKEN to your access token, and try again."
        )
    site = "GitHub" if file.site == "github" else "The hub"
    if status in (401, 403, 404) and file.site == "github":
        return f"GitHub refused {file.path} from {file.repo} (HTTP {status})."
    if status == 404:  # the hub answers 401 if a login is missing
        return (
            f"The hub has no {file.path} in {file.repo} (HTTP 404). Upgrade utterd, whose "
            "catalogue may be out of date. If you have the files, install them with: "
            "utterd voices add"
        )
    if status in (401, 403):
        return (
            f"The hub refused {file.path} from {file.repo} (HTTP {status}). If it needs a login, "
            "set HF_TOKEN. If you have the files, install them with: utterd voices add"
        )
    if isinstance(error, hub_errors.OfflineModeIsEnabled):
        return f"Cannot download {file.path}: HF_HUB_OFFLINE is set. Unset it and try again."
    if (asked := retry.seconds_asked(error, time.time())) > retry.LONGEST_WAIT_SECONDS:
        advice = f"{site} asks for a pause: try again in {math.ceil(asked / 60)} minutes."
    elif status:
        advice = f"{site} is busy or down: try again later."
    else:
        advice = "Check the network and try again."
    resuming = " It will go on from where it stopped." if bytes_kept else ""
    return (
        f"The download of {file.path} from {file.repo} failed ({_cause(error)}). {advice}{resuming}"
    )


def _matches_hub(path: Path, etag: str) -> bool:
    """Check the file's ETag: the SHA-256 of a large file, or the git object id of a small one."""
    if len(etag) == _SHA256_DIGITS:
        return digest(path, "sha256") == etag
    if len(etag) == _SHA1_DIGITS:
        return digest(path, "sha1", b"blob %d\0" % path.stat().st_size) == etag
    return True


def _matches_catalogue(path: Path, file: HubFile) -> bool:
    pinned = {"md5": file.md5, "sha256": file.sha256}
    return all(digest(path, kind) == value for kind, value in pinned.items() if value)
