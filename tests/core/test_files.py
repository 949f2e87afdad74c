import os
import stat

import pytest

from crossfoot.core.files import replacing


def test_the_old_file_stays_until_the_new_one_is_whole(tmp_path):
    (path := tmp_path / "out").write_bytes(b"old")
    with replacing(path) as file:
        file.write(b"new")
        assert path.read_bytes() == b"old"
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (b"new", [path])


def test_an_interruption_leaves_the_old_file_and_no_other(tmp_path):
    (path := tmp_path / "out").write_bytes(b"old")
    with pytest.raises(KeyboardInterrupt), replacing(path) as file:
        file.write(b"new")
        raise KeyboardInterrupt
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (b"old", [path])


@pytest.mark.skipif(os.name != "posix", reason="permissions of POSIX")
def test_only_a_private_file_differs_from_any_other_in_its_permissions(tmp_path):
    (tmp_path / "plain").touch()
    with replacing(tmp_path / "shared"), replacing(tmp_path / "private", private=True):
        pass
    modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in tmp_path.iterdir()}
    assert (modes["shared"], modes["private"]) == (modes["plain"], 0o600)
