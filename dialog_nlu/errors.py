"""Every error that dialog-nlu raises on purpose."""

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

    def __init__(self, feature: str, extra: str) -> None:
        super().__init__(f"{feature} needs the {extra} extra: pip install 'dialog-nlu[{extra}]'")
