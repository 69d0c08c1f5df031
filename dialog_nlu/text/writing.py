"""Writing users' files."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from dialog_nlu.errors import FileError


@contextmanager
def writing(path: Path, problem: str = "cannot be written") -> Iterator[None]:
    """Turn a failure inside the block into a FileError about `path`."""
    try:
        yield
    except (OSError, ValueError) as error:  # The latter for a NUL in the name.
        raise FileError(path, None, f"{problem}: {getattr(error, 'strerror', error)}") from error


def replace_file(path: Path, data: bytes) -> None:
    """In one step, so that a crash or a full disk leaves the old file whole. Its mode stays, and a link to it."""
    with writing(path, "cannot be written, and is left as it is"):
        if path.exists() and not path.is_file():  # A pipe or a device is written to, never replaced.
            path.write_bytes(data)
            return
        target = Path(os.path.realpath(path))
        with TemporaryDirectory(prefix=".", dir=target.parent) as folder:
            draft = Path(folder, "draft")
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
