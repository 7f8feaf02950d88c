import stat
import subprocess
import sys

import pytest

from utterd.atomic import replace_file, replacing


def test_a_failure_leaves_the_old_file_and_no_draft(tmp_path):
    (path := tmp_path / "file").write_bytes(b"old")
    with pytest.raises(KeyboardInterrupt), replacing(path) as file:
        file.write(b"new")
        raise KeyboardInterrupt
    assert path.read_bytes() == b"old"
    assert list(tmp_path.iterdir()) == [path]


def test_a_link_stays_a_link_and_the_file_keeps_its_mode(tmp_path):
    (real := tmp_path / ("x" * 255)).touch(0o640)
    (link := tmp_path / "link").symlink_to(real)
    replace_file(link, b"new")
    assert link.is_symlink()
    assert (real.read_bytes(), stat.S_IMODE(real.stat().st_mode)) == (b"new", 0o640)


def test_the_draft_of_a_killed_writer_is_cleared_and_a_live_one_is_not(tmp_path):
    (mine := tmp_path / ".utterd-draft-mine").touch()
    script = (
        "import os, pathlib, utterd.atomic\n"
        "with utterd.atomic.replacing(pathlib.Path('dead')): os.kill(os.getpid(), 9)"
    )
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path)
    assert len(list(tmp_path.iterdir())) == 2
    with replacing(tmp_path / "slow"):
        replace_file(tmp_path / "quick", b"")
    assert {path.name for path in tmp_path.iterdir()} == {mine.name, "slow", "quick"}
