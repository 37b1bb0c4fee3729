import pytest


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Work in an empty folder, and give a function that writes a file there."""
    monkeypatch.chdir(tmp_path)

    def write(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return name

    return write
