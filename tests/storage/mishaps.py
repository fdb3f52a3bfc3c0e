"""Disks that fail. They are simulated, since permissions stop no one who runs the tests as root."""

import errno
import os
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch


def _error(number):
    return OSError(number, os.strerror(number))


@contextmanager
def full_disk():
    """Half of what was written reaches the disk."""

    def fsync(handle):
        os.ftruncate(handle, os.fstat(handle).st_size // 2)
        raise _error(errno.ENOSPC)

    with patch("os.fsync", fsync):
        yield


@contextmanager
def read_only(folder):
    real = Path.open

    def guarded(path, mode="r", *args, **kwargs):
        if "r" not in mode and path.is_relative_to(folder):
            raise _error(errno.EACCES)
        return real(path, mode, *args, **kwargs)

    with patch.object(Path, "open", guarded):
        yield
