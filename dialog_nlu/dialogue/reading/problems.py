"""Collecting the mistakes in a bot's files, so that all of them can be reported at once."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Literal, NamedTuple, TypeVar

from dialog_nlu.dialogue.definition import Place
from dialog_nlu.errors import FileError, InputError
from dialog_nlu.text.yaml_files import Node

MAX_PROBLEMS = 200

_T = TypeVar("_T")


class Problem(NamedTuple):
    path: str
    line: int | None
    severity: Literal["error", "warning"]
    message: str

    def __str__(self) -> str:
        return f"{self.path}{f':{self.line}' if self.line else ''}: {self.severity}: {self.message}"


class TooManyErrors(Exception):
    """Reading stops at the limit."""


class Problems:
    def __init__(self) -> None:
        self.errors: list[Problem] = []
        self.warnings: list[Problem] = []

    def error(self, place: Place, message: str) -> None:
        self.errors.append(Problem(*place, "error", message))
        if len(self.errors) >= MAX_PROBLEMS:
            raise TooManyErrors

    def warn(self, place: Place, message: str) -> None:
        self.warnings.append(Problem(*place, "warning", message))

    @contextmanager
    def noted(self) -> Iterator[None]:
        """Note a mistake in the block, and go on after it."""
        try:
            yield
        except FileError as error:
            self.error(Place(error.path, error.line), error.problem)

    def keys(self, node: Node, what: str, allowed: Mapping[str, object]) -> dict[str, Node]:
        """The known entries of a mapping. Each unknown key is noted."""
        entries = node.mapping(what)
        if entries.keys() <= allowed.keys():
            return entries
        for key, value in entries.items():
            with self.noted():
                node._replace(value={key: value}).mapping(what, allowed)
        return {key: value for key, value in entries.items() if key in allowed}

    def raise_first(self) -> None:
        if self.errors:
            path, line, _, message = self.errors[0]
            more = len(self.errors) - 1
            raise FileError(path, line, message + (f" (`dialog-nlu check` lists {more} more)" if more else ""))


def place_of(node: Node) -> Place:
    return Place(node.path, node.line if isinstance(node.value, str) else node.key_line)


def at(node: Node | Place, make: Callable[..., _T], *arguments: object, **options: object) -> _T:
    """Call `make`, and give its complaint the file and line."""
    try:
        return make(*arguments, **options)
    except InputError as error:
        raise FileError(*(place_of(node) if isinstance(node, Node) else node), str(error)) from error


def items(keys: dict[str, Node], key: str) -> list[Node]:
    return keys[key].items() if key in keys else []


def names_in(keys: dict[str, Node], key: str, what: str) -> list[Node]:
    """Items that seldom hold a comma of any kind."""
    return keys[key].distinct_items(what, "[、，]|, ") if key in keys else []


def entries(keys: dict[str, Node], key: str) -> dict[str, Node]:
    return keys[key].mapping(key) if key in keys else {}


def name_in(node: Node, what: str) -> str:
    if not (name := node.text(what).strip()):
        raise node.error(f"{what} is empty: fill it in, or remove it")
    return name
