"""The versioned JSON files in which learned rules are kept."""

import json
from collections.abc import Callable
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar

from dialog_nlu.errors import FileError
from dialog_nlu.text.files import read_text
from dialog_nlu.text.writing import replace_file, writing

FORMAT = 1

Rules = TypeVar("Rules")


def _holds(path: Path, kind: str) -> bool:
    try:
        return bool(json.loads(read_text(path))["kind"] == kind)
    except (FileError, ValueError, LookupError, TypeError, RecursionError):
        return False


def write_rules(path: str | PathLike[str], kind: str, content: dict[str, Any]) -> None:
    """Replace the file in one step. A file that holds anything else is never overwritten."""
    target = Path(path)
    text = json.dumps({"format": FORMAT, "kind": kind, **content}, ensure_ascii=False, indent=1)
    with writing(target):
        if target.exists() and not (target.is_file() and (not target.stat().st_size or _holds(target, kind))):
            raise FileError(path, None, f"exists and is not a file of learned {kind}: remove it or choose another name")
    replace_file(target, f"{text}\n".encode())


def read_rules(path: str | PathLike[str], kind: str, command: str, convert: Callable[[Any], Rules]) -> Rules:
    """What `convert` makes of the file, which `command` writes."""
    remedy = f"write it with `dialog-nlu {command}`"
    text = read_text(path)
    try:
        saved = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise FileError(path, getattr(error, "lineno", None), f"is not valid JSON: {remedy}") from error
    if not isinstance(saved, dict) or saved.get("kind") != kind:
        raise FileError(path, None, f"does not hold learned {kind}: {remedy}")
    if saved.get("format") != FORMAT:
        raise FileError(path, None, f"has format {saved.get('format')!r} and this version reads {FORMAT}: {remedy}")
    try:
        return convert(saved)
    except KeyError as error:
        raise FileError(path, None, f"lacks the field {error}: {remedy}") from error
    except (ValueError, TypeError, AttributeError, OverflowError) as error:
        raise FileError(path, None, f"is damaged ({error}): {remedy}") from error
