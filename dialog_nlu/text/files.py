"""Reading the text files that users save."""

from os import PathLike
from pathlib import Path

from dialog_nlu.errors import FileError

MAX_FILE_BYTES = 100 * 2**20


def read_text(path: str | PathLike[str], max_bytes: int = MAX_FILE_BYTES) -> str:
    """The text of a UTF-8, Shift_JIS or UTF-16 file, with \\n for every line ending."""
    from charset_normalizer import from_bytes

    try:
        with Path(path).open("rb") as file:
            data = file.read(max_bytes + 1)
    except OSError as error:
        raise FileError(path, None, f"cannot be read: {error.strerror}") from error
    if len(data) > max_bytes:
        raise FileError(path, None, f"is larger than the limit of {max_bytes / 2**20:g} MB: split it")
    decoded = from_bytes(
        data, cp_isolation=["utf_8", "utf_16", "cp932"], threshold=1, preemptive_behaviour=False
    ).best()
    if decoded is None:
        raise FileError(path, None, "is not UTF-8, Shift_JIS or UTF-16 text: save it as UTF-8")
    return str(decoded).replace("\r\n", "\n").replace("\r", "\n")
