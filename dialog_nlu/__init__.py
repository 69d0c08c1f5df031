"""Japanese language understanding for rule-based bots."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from dialog_nlu.errors import DialogNLUError, FileError, InputError, LimitError, ModelError, StoreError
from dialog_nlu.model import Analysis, Evidence, Token, Word

if TYPE_CHECKING:
    from dialog_nlu.analyzer import Analyzer
    from dialog_nlu.dialogue.actions import ActionCall
    from dialog_nlu.dialogue.bot import Bot
    from dialog_nlu.dialogue.patterns import Slot
    from dialog_nlu.dialogue.reply import Button, Message, Reply

# Imported on first use, so that a program pays only for what it needs.
_LAZY = {
    "ActionCall": "dialog_nlu.dialogue.actions",
    "Analyzer": "dialog_nlu.analyzer",
    "Bot": "dialog_nlu.dialogue.bot",
    "Button": "dialog_nlu.dialogue.reply",
    "Message": "dialog_nlu.dialogue.reply",
    "Reply": "dialog_nlu.dialogue.reply",
    "Slot": "dialog_nlu.dialogue.patterns",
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


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_LAZY[name]), name)
