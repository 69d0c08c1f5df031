"""Japanese language understanding for rule-based bots."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from dialog_nlu.errors import DialogNLUError, FileError, InputError, LimitError, ModelError
from dialog_nlu.model import Analysis, Evidence, Token, Word

if TYPE_CHECKING:
    from dialog_nlu.analyzer import Analyzer

# Imported on first use, so that a program pays only for what it needs.
_LAZY = {"Analyzer": "dialog_nlu.analyzer"}

__all__ = [
    "Analysis",
    "Analyzer",
    "DialogNLUError",
    "Evidence",
    "FileError",
    "InputError",
    "LimitError",
    "ModelError",
    "Token",
    "Word",
]


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_LAZY[name]), name)
