"""Reading the text files that users save."""

from os import PathLike
from pathlib import Path

from dialog_nlu.errors import FileError, InputError

MAX_FILE_BYTES = 100 * 2**20

# With EUC-JP or unmarked UTF-16 among them, short Shift_JIS files are taken for those.
_ENCODINGS = ["utf_8", "utf_16", "cp932", "iso2022_jp"]
_OFFICE_FILES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf")


def checked_path(path: object) -> Path:
    if not isinstance(path, str | PathLike):
        raise InputError(f"a path must be a string or a Path, not {type(path).__name__}")
    return Path(path)


def read_text(path: str | PathLike[str], max_bytes: int = MAX_FILE_BYTES) -> str:
    """The text of a UTF-8, Shift_JIS or UTF-16 file, with \\n for every line ending."""
    from charset_normalizer import from_bytes

    location = checked_path(path)
    try:
        with location.open("rb") as file:
            data = file.read(max_bytes + 1)
    except (OSError, ValueError) as error:
        raise FileError(path, None, f"cannot be read: {getattr(error, 'strerror', error)}") from error
    if len(data) > max_bytes:
        raise FileError(path, None, f"is larger than the limit of {max_bytes / 2**20:g} MB: split it")
    if data.startswith(_OFFICE_FILES):
        raise FileError(path, None, "is a workbook, a document or an archive: save it as CSV or text, in UTF-8")
    decoded = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1, preemptive_behaviour=False).best()
    if decoded is None:
        raise FileError(path, None, "is not UTF-8, Shift_JIS or UTF-16 text throughout: save it as UTF-8")
    text = str(decoded).replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\n\ufeff", "\n")  # Joined files keep their BOMs.
