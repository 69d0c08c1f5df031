"""Reading the text files that users save.

Statistical detectors misread a word list of a few rows, so each encoding is tried strictly, and bytes that could be
something else are refused.
"""

import codecs
import re
from contextlib import suppress
from os import PathLike
from pathlib import Path

from dialog_nlu.errors import FileError, InputError

MAX_FILE_BYTES = 100 * 2**20
UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)

_SAMPLE = 2**14
_JAPANESE_IN_UTF8 = re.compile(rb"(?<![\x40-\xff])(?:[\xe3-\xe9][\x80-\xbf]{2}){2}|(?:[\xe3-\xe9][\x80-\xbf]{2}){3}")
_EUC_JP = re.compile(rb"(?:[\0-\x7f]++|[\xa1-\xfe]{2})*+")
_ISO_2022_JP = b"\x1b$B"
_CONTROL = re.compile("[\0-\x08\x0e-\x19\x1c-\x1f]")
_NOT_SHIFT_JIS = re.compile("[\0-\x08\x80\uf8f0-\uf8f3]")  # Python's codec lets stray bytes through as these.
_ASCII_OR_KANA = re.compile("[\t\n\r -~　-ヿ]")


def checked_path(path: object) -> Path:
    if not isinstance(path, str | PathLike):
        raise InputError(f"a path must be a string or a Path, not {type(path).__name__}")
    return Path(path)


def read_text(path: str | PathLike[str], max_bytes: int = MAX_FILE_BYTES) -> str:
    """The text of a UTF-8, Shift_JIS or UTF-16 file, with \\n for every line ending."""
    location = checked_path(path)
    try:
        with location.open("rb") as file:
            data = file.read(max_bytes + 1)
    except (OSError, ValueError) as error:
        raise FileError(path, None, f"cannot be read: {getattr(error, 'strerror', error)}") from error
    if len(data) > max_bytes:
        raise FileError(path, None, f"is larger than the limit of {max_bytes / 2**20:g} MB: split it")
    try:
        text = decoded(data)
    except UnicodeDecodeError as error:
        line = data[: error.start].count(b"\n") + 1
        problem = f"has bytes that are not {error.encoding.upper()} like the rest: retype the line and save as UTF-8"
        raise FileError(path, line, problem) from error
    if text is None or 10 * len(_CONTROL.findall(text, 0, _SAMPLE)) > min(len(text), _SAMPLE):
        raise FileError(path, None, "is not clearly UTF-8, Shift_JIS or UTF-16 text: save it as UTF-8")
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\n\ufeff", "\n")  # Joined files keep their BOMs.


def decoded(data: bytes) -> str | None:
    """None if the encoding is another one, or unclear. Damaged UTF-8 or UTF-16 raises UnicodeDecodeError."""
    if data.startswith(UTF16_MARKS):
        return data.decode("utf-16")
    if b"\0" in data and (text := _unmarked_utf16(data)):
        return text
    try:
        return None if _ISO_2022_JP in data else data.decode().removeprefix("\ufeff")
    except UnicodeDecodeError:
        if data.startswith(codecs.BOM_UTF8) or _JAPANESE_IN_UTF8.search(data):
            raise
    with suppress(UnicodeDecodeError):
        text = data.decode("cp932")
        if not _NOT_SHIFT_JIS.search(text) and not _EUC_JP.fullmatch(data):
            return text
    return None


def _unmarked_utf16(data: bytes) -> str | None:
    for encoding in ("utf-16-le", "utf-16-be"):
        with suppress(UnicodeDecodeError):
            text = data.decode(encoding)
            if 3 * len(_ASCII_OR_KANA.findall(text, 0, _SAMPLE)) > min(len(text), _SAMPLE):
                return text
    return None
