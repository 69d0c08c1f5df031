"""Where the build finds its inputs."""

import gzip
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import orjson

from dialog_nlu.errors import FileError


@dataclass(frozen=True)
class Sources:
    resources: Path
    """The project's resources/ folder."""
    corpora: Path
    """Holds train.jsonl.gz under chat/, commands/ and senses/."""
    nltk_data: Path
    """Holds corpora/wordnet, corpora/omw-1.4 and corpora/semcor."""
    juman: Path
    """Holds JUMAN's dic/ and wikipediadic/."""


def existing(path: Path) -> Path:
    if not path.exists():
        raise FileError(path, None, "is missing: docs/data.md says where each input of the build comes from")
    return path


def read_jsonl(path: Path) -> Iterator[Any]:
    with gzip.open(existing(path), "rb") as lines:
        yield from map(orjson.loads, lines)


def read_tsv(path: Path) -> Iterator[list[str]]:
    """The rows below the header."""
    for line in existing(path).read_text(encoding="utf-8").splitlines()[1:]:
        yield line.split("\t")
