from pathlib import Path

import pytest

from histwar import InputError, files


@pytest.fixture
def scanner(monkeypatch):
    """Refuses as many renames as it is told to, as a virus scanner does on Windows."""
    rename, refusals = Path.replace, []

    def refusing(path, target):
        if refusals:
            raise refusals.pop()
        return rename(path, target)

    monkeypatch.setattr(Path, "replace", refusing)
    monkeypatch.setattr(files.time, "sleep", lambda _: None)
    return lambda count: refusals.extend([PermissionError(13, "Access is denied")] * count)


def test_a_rename_that_is_refused_for_a_moment_is_tried_again(scanner, tmp_path):
    scanner(3)
    with files.replacing(tmp_path / "study") as partial:
        partial.write_text("new")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("study", "new")]


def test_a_rename_that_stays_refused_is_named_and_keeps_the_old_file(scanner, tmp_path):
    (tmp_path / "study").write_text("old")
    scanner(100)
    with (
        pytest.raises(InputError, match="Access is denied"),
        files.replacing(tmp_path / "study") as partial,
    ):
        partial.write_text("new")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("study", "old")]
