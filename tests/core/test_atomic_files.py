"""A file that is replaced keeps its permissions, and a locked one costs no result."""

import errno
import stat
from pathlib import Path

import pytest

from wres.core.destination import text_output
from wres.core.files import atomic_path


@pytest.mark.parametrize("mode", [0o600, 0o664, 0o444], ids=oct)
def test_a_replaced_file_keeps_its_permissions(tmp_path, mode):
    (out := tmp_path / "out.csv").write_text("old")
    out.chmod(mode)
    with atomic_path(out) as draft:
        draft.write_text("new")
        assert stat.S_IMODE(draft.stat().st_mode) == 0o600
    assert (out.read_text(), stat.S_IMODE(out.stat().st_mode)) == ("new", mode)


def test_the_result_is_kept_beside_a_locked_file(tmp_path, monkeypatch):
    def locked(draft, target):
        """What Windows does while Excel has the target open."""
        raise PermissionError(errno.EACCES, "Access is denied", str(draft))

    (out := tmp_path / "out.csv").write_text("old")
    monkeypatch.setattr(Path, "replace", locked)
    for name in ("out-new.csv", "out-new-2.csv"):
        with pytest.raises(PermissionError, match=name), text_output(out) as stream:
            stream.write(name)
        assert (tmp_path / name).read_text() == name
    assert (out.read_text(), len(list(tmp_path.iterdir()))) == ("old", 3)
