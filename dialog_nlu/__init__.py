"""Japanese language understanding for rule-based bots."""

TYPE_CHECKING = False  # Not typing's: the command cannot catch Ctrl-C until this module has run.
if TYPE_CHECKING:
    from typing import Any

    from dialog_nlu.analyzer import Analyzer
    from dialog_nlu.dialogue.actions import ActionCall
    from dialog_nlu.dialogue.bot import Bot
    from dialog_nlu.dialogue.patterns import Slot
    from dialog_nlu.dialogue.reply import Button, Message, Reply
    from dialog_nlu.errors import DialogNLUError, FileError, InputError, LimitError, ModelError, StoreError
    from dialog_nlu.model import Analysis, Evidence, Token, Word

# Imported on first use, so that a program pays only for what it needs.
_LAZY = {
    "analyzer": ("Analyzer",),
    "dialogue.actions": ("ActionCall",),
    "dialogue.bot": ("Bot",),
    "dialogue.patterns": ("Slot",),
    "dialogue.reply": ("Button", "Message", "Reply"),
    "errors": ("DialogNLUError", "FileError", "InputError", "LimitError", "ModelError", "StoreError"),
    "model": ("Analysis", "Evidence", "Token", "Word"),
}

__all__ = [
    "ActionCall",
    "Analysis",
    "Analyzer",
    "Bot",
    "Button",
    "DialogNLUError",
    "Evidence",
    "FileError",
    "InputError",
    "LimitError",
    "Message",
    "ModelError",
    "Reply",
    "Slot",
    "StoreError",
    "Token",
    "Word",
]


def __getattr__(name: str) -> "Any":
    from importlib import import_module

    for module, names in _LAZY.items():
        if name in names:
            return globals().setdefault(name, getattr(import_module(f"{__name__}.{module}"), name))
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
