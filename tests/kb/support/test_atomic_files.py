"""A file is replaced whole or not at all."""

import errno
import os

import pytest

from kb.support.atomic_files import write_atomically


def test_a_replaced_file_keeps_its_permissions_and_its_links(tmp_path):
    file, link = tmp_path / "file", tmp_path / "link"
    write_atomically(file, b"old")
    file.chmod(0o640)
    link.symlink_to(file)
    write_atomically(link, "né\n")
    assert (file.read_bytes(), file.stat().st_mode & 0o777) == ("né\n".encode(), 0o640)
    assert link.is_symlink()


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    file = tmp_path / "file"
    file.write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space") as raised:
        write_atomically(file, "new")
    assert raised.value.filename == str(file)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_atomically(pipe, "text")
        assert reader.read() == b"text"
