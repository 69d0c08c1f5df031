"""Every error that dialog-nlu raises on purpose."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike


class DialogNLUError(Exception):
    """Base class. The message is written for the user and names the fix."""


class InputError(DialogNLUError, ValueError):
    """An argument or a request cannot be used as given."""


class LimitError(InputError):
    """The input is past a stated limit."""


class FileError(DialogNLUError):
    """A user's file cannot be read or has a mistake in it."""

    def __init__(self, path: str | PathLike[str], line: int | None, problem: str) -> None:
        super().__init__(path, line, problem)
        self.path, self.line, self.problem = str(path), line, problem

    def __str__(self) -> str:
        return f"{self.path}:{self.line}: {self.problem}" if self.line else f"{self.path}: {self.problem}"


class ModelError(DialogNLUError):
    """The compiled model is missing, damaged or of another format."""


class StoreError(DialogNLUError):
    """The store is unreachable, full, busy, damaged or of a newer format."""


class MissingExtraError(DialogNLUError, ImportError):
    """A feature's libraries are not installed."""


@contextmanager
def needs_extra(feature: str, extra: str) -> Iterator[None]:
    """Turn a library that is missing inside the block into the command that installs it."""
    try:
        yield
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] == __package__:
            raise
        raise MissingExtraError(f"{feature} needs the {extra} extra: {_install_command(extra)}") from error


def _install_command(extra: str) -> str:
    """It names the extra's libraries, since the project is on no index and its source may be gone."""
    from importlib.metadata import PackageNotFoundError, requires

    try:
        requirements = requires("dialog-nlu") or []
    except PackageNotFoundError:
        requirements = []
    marker = re.compile(rf"(;| and) extra == '{extra}'$")
    wanted = [marker.sub("", line) for line in requirements if marker.search(line)] or [f".[{extra}]"]
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    return f"{python} -m pip install " + " ".join(f'"{requirement}"' for requirement in wanted)
