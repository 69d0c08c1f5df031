"""Python functions that rules name: finding them, and what they are given."""

import sys
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from traceback import walk_tb
from types import CodeType
from typing import Any
from zlib import crc32

from dialog_nlu.dialogue.patterns import SlotValue
from dialog_nlu.dialogue.reply import Button, Message
from dialog_nlu.dialogue.values import plain, storable
from dialog_nlu.errors import FileError
from dialog_nlu.model import Analysis
from dialog_nlu.text.files import read_text


@dataclass(slots=True)
class ActionCall:
    """The one argument of an action. What it changes is kept only if the whole turn succeeds."""

    slots: Mapping[str, SlotValue]
    """The filled slots of the rule or form."""
    variables: dict[str, Any]
    """The conversation's variables, which the action may change."""
    metadata: Mapping[str, Any]
    """What the caller sent with the message."""
    conversation: str
    idempotency_key: str
    """The same whenever this call is repeated, as after a crash before the turn was stored."""
    now: datetime
    analysis: Analysis
    messages: list[Message] = field(default_factory=list)

    @property
    def values(self) -> dict[str, Any]:
        """The value of each filled slot."""
        return {name: plain(slot) for name, slot in self.slots.items()}

    def say(
        self, text: str = "", buttons: Iterable[str | tuple[str, str]] = (), custom: Mapping[str, Any] | None = None
    ) -> None:
        """Send a message ahead of the rule's own. A button is a title, or a title and a payload."""
        pairs = ((button, button) if isinstance(button, str) else button for button in buttons)
        if not isinstance(text, str):
            raise TypeError(f"say takes text, not {type(text).__name__}")
        self.messages.append(Message(text, tuple(Button(str(t), str(p)) for t, p in pairs), storable(custom)))


Action = Callable[[ActionCall], Any]
"""Sync or async. It returns nothing, a text to say, or a dict of values for the rule's replies and cases."""

threads_in_actions: set[int] = set()
"""They may well be waiting, so no other turn should wait for them."""


class _FreshLoader(SourceFileLoader):
    """Compiles the source each time: cached bytecode can miss a quick edit, and would litter the bot's folder."""

    def get_code(self, fullname: str) -> CodeType:
        return compile(read_text(self.path), self.path, "exec", dont_inherit=True)


def load_actions(path: Path) -> dict[str, Action]:
    """Import an actions.py as a package of its own, so that `from . import helpers` works and bots never clash."""
    name = f"dialog_nlu_actions_{crc32(bytes(path.resolve())):08x}"
    for stale in [module for module in list(sys.modules) if module.partition(".")[0] == name]:
        sys.modules.pop(stale, None)
    location = str(path.resolve())
    loader = _FreshLoader(name, location)
    spec = spec_from_file_location(
        name, location, loader=loader, submodule_search_locations=[str(path.parent.resolve())]
    )
    assert spec is not None
    module = sys.modules[name] = module_from_spec(spec)
    try:
        loader.exec_module(module)
    except FileError:
        raise
    except (Exception, SystemExit) as error:
        lines = [line for frame, line in walk_tb(error.__traceback__) if frame.f_code.co_filename == location]
        line = lines[-1] if lines else getattr(error, "lineno", None)
        sibling = isinstance(error, ModuleNotFoundError) and (path.parent / f"{error.name}.py").exists()
        hint = ": import a file beside it with `from . import NAME`" if sibling else ""
        raise FileError(path, line, f"cannot be imported: {type(error).__name__}: {error}{hint}") from error
    return {key: value for key, value in vars(module).items() if callable(value) and not key.startswith("_")}


def describe_failure(name: str, action: Action, error: BaseException) -> str:
    """One line with the place in the action's own file."""
    file = getattr(getattr(action, "__code__", None), "co_filename", None)
    lines = [line for frame, line in walk_tb(error.__traceback__) if frame.f_code.co_filename == file]
    where = f"{file}:{lines[-1]}: " if lines else ""
    return f"{where}the action {name!r} failed: {type(error).__name__}: {error}"
