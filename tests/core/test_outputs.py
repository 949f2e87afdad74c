import os
import stat
from unittest.mock import Mock

import pytest

from crossfoot.core.outputs import writing

pytestmark = pytest.mark.skipif(os.name != "posix", reason="permissions of POSIX")


def access(status):
    return stat.S_IMODE(status.st_mode), status.st_gid


@pytest.fixture
def shared(tmp_path):
    """With another group than new files get, if the user may choose one."""
    (path := tmp_path / "out").write_bytes(b"old")
    os.chown(path, -1, 12345 if os.getuid() == 0 else max(os.getgroups(), default=-1))
    path.chmod(0o640)
    return path


def test_the_new_file_has_the_old_ones_access_before_it_holds_anything(shared):
    before = access(shared.stat())
    with writing(shared) as file:
        assert access(os.fstat(file.fileno())) == before
        file.write(b"new")
    assert (access(shared.stat()), shared.read_bytes()) == (before, b"new")


def test_a_groups_rights_pass_to_no_other_group(shared, monkeypatch):
    group = shared.stat().st_gid
    monkeypatch.setattr(os, "chown", Mock(side_effect=PermissionError))
    with writing(shared):
        pass
    mode, new_group = access(shared.stat())
    assert mode == (0o640 if new_group == group else 0o600)
