"""Trained models in the user's cache folder. Whatever goes wrong here costs a retraining and nothing more."""

import hashlib
import os
import tempfile
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import orjson
from numpy.typing import NDArray

from dialog_nlu.analyzer import Analyzer
from dialog_nlu.lexicon.storage import MODEL_FOLDER
from dialog_nlu.text.files import read_text

MAX_MODELS = 32
MAX_BYTES = 512 * 2**20

_PACKAGE = Path(__file__).parent.parent
_CODE = ("analyzer.py", *(f"{layer}/**/*.py" for layer in ("text", "lexicon", "words", "senses", "unknown", "intents")))

Parts = Mapping[str, Any]
"""A trained model: each value is an array, or fit for JSON."""


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    return Path(os.environ.get("DIALOG_NLU_CACHE") or user_cache_path("dialog-nlu", appauthor=False)) / "intents"


def cache_key(nlu_text: str, analyzer: Analyzer) -> str:
    """Covers the data, all that the analyser was taught, the shipped model and the code that analyses and trains."""
    digest = hashlib.sha256(nlu_text.encode(errors="surrogatepass"))
    settings, lessons = analyzer.__getstate__()
    digest.update(ascii((settings["tagging"], settings["inference"], sorted(map(ascii, lessons)))).encode())
    for path in filter(None, (settings["senses"], settings["corrections"])):
        digest.update(ascii(read_text(path)).encode())
    digest.update(ascii(sorted((file.name, file.stat().st_size) for file in MODEL_FOLDER.iterdir())).encode())
    for source in sorted(source for pattern in _CODE for source in _PACKAGE.glob(pattern)):
        digest.update(source.read_bytes())
    return digest.hexdigest()


def load(key: str) -> Parts | None:
    try:
        path = cache_folder() / f"{key}.npz"
        # Zip's checksums find damage before CRFsuite, which trusts its input, sees the bytes.
        with path.open("rb") as file, np.load(file, allow_pickle=False) as archive:
            arrays = dict(archive)
        parts: dict[str, Any] = orjson.loads(arrays.pop("json").tobytes())
        if parts.pop("contents") != [key, *arrays]:
            return None
    except (OSError, ValueError, KeyError, EOFError, RuntimeError, TypeError, zipfile.BadZipFile):
        return None
    with suppress(OSError):
        os.utime(path)
    return parts | arrays


def save(key: str, parts: Parts) -> None:
    arrays: dict[str, NDArray[Any]] = {name: part for name, part in parts.items() if isinstance(part, np.ndarray)}
    plain = {name: part for name, part in parts.items() if name not in arrays}
    with suppress(OSError, RuntimeError):  # The latter when there is no home folder.
        folder = cache_folder()
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        arrays["json"] = np.frombuffer(orjson.dumps(plain | {"contents": [key, *arrays]}), np.uint8)
        handle, name = tempfile.mkstemp(".tmp", dir=folder)
        try:
            with os.fdopen(handle, "wb") as file:
                np.savez(file, allow_pickle=False, **arrays)
            Path(name).replace(folder / f"{key}.npz")
        finally:
            Path(name).unlink(missing_ok=True)
        _drop_oldest(folder)


def _drop_oldest(folder: Path) -> None:
    files = [(file.stat(), file) for file in folder.iterdir() if file.suffix in (".npz", ".tmp")]
    total = 0
    for place, (status, file) in enumerate(sorted(files, key=lambda pair: -pair[0].st_mtime_ns)):
        total += status.st_size
        if place >= MAX_MODELS or (place and total > MAX_BYTES):
            file.unlink(missing_ok=True)
