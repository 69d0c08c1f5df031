"""The compiled model's files. All are memory-mapped, so opening one costs nothing and processes share it."""

import mmap
import zlib
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import accumulate, islice
from pathlib import Path
from typing import Any

import marisa_trie
import numpy as np
import orjson
from numpy.typing import NDArray

from dialog_nlu.errors import ModelError

MODEL_FOLDER = Path(__file__).parent.parent / "data"
MODEL_FORMAT = 1
_END = b"\0"
_REMEDY = "install the project again, or rebuild the model with `dialog-nlu build`"

Floats = NDArray[np.float32]


@cache
def _check_format() -> None:
    manifest = MODEL_FOLDER / "format.json"
    if not manifest.is_file() or orjson.loads(manifest.read_bytes()) != {"format": MODEL_FORMAT}:
        raise ModelError(f"{MODEL_FOLDER} holds no model of format {MODEL_FORMAT}: {_REMEDY}")


def model_file(name: str) -> Path:
    _check_format()
    path = MODEL_FOLDER / name
    if not path.is_file():
        raise ModelError(f"{path} is missing: {_REMEDY}")
    return path


def load_json(name: str) -> Any:
    return orjson.loads(model_file(f"{name}.json").read_bytes())


def load_array(name: str) -> NDArray[Any]:
    # A plain view: indexing the memmap subclass is several times slower.
    return np.asarray(np.load(model_file(f"{name}.npy"), mmap_mode="r"))


def load_keys(name: str) -> marisa_trie.Trie:
    """A set of strings, each with a number below the size of the set."""
    return marisa_trie.Trie().mmap(str(model_file(f"{name}.marisa")))


class Table:
    """A mapping from strings to strings. Records lie beside the trie: inside it, they take far longer to find."""

    def __init__(self, name: str) -> None:
        self._keys, self._starts = load_keys(name), load_array(f"{name}-starts").data
        with model_file(f"{name}.records").open("rb") as file:
            self._records = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)

    def get(self, key: str) -> str | None:
        number = self._keys.get(key)
        if number is None:
            return None
        start = self._starts[number]
        return self._records[start : self._records.find(_END, start)].decode()

    def keys_beginning(self, prefix: str, most: int) -> list[str]:
        return list(islice(self._keys.iterkeys(prefix), most))

    def items(self) -> Iterator[tuple[str, str]]:
        return ((key, self.get(key) or "") for key in self._keys.iterkeys())

    def checksum(self) -> int:
        return zlib.crc32(self._starts, zlib.crc32(self._records))


def _replace(name: str) -> Path:
    """Unlink before writing, so that a running process keeps the file that it has mapped."""
    path = MODEL_FOLDER / name
    path.unlink(missing_ok=True)
    return path


def save_json(name: str, value: Any) -> None:
    _replace(f"{name}.json").write_bytes(orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY))


def save_array(name: str, array: NDArray[Any]) -> None:
    np.save(_replace(f"{name}.npy"), np.ascontiguousarray(array), allow_pickle=False)


def save_keys(name: str, keys: list[str]) -> list[int]:
    """Save the keys and return, for each key number, the key's place in `keys`: the order for an array of rows."""
    trie = marisa_trie.Trie(keys)
    trie.save(str(_replace(f"{name}.marisa")))
    return sorted(range(len(keys)), key=lambda place: trie[keys[place]])


def save_table(name: str, records: Mapping[str, str]) -> None:
    """Equal records are written once."""
    keys = sorted(records)
    ordered = [records[keys[place]].encode() + _END for place in save_keys(name, keys)]
    distinct = list(dict.fromkeys(ordered))
    starts = dict(zip(distinct, accumulate(map(len, distinct), initial=0), strict=False))
    save_array(f"{name}-starts", np.array([starts[record] for record in ordered], np.uint32))
    _replace(f"{name}.records").write_bytes(b"".join(distinct) or _END)
