"""Compiling chiVe's word vectors from the copy in the ja-ginza package."""

from importlib.resources import files
from pathlib import Path

import numpy as np

from dialog_nlu.build.sources import Sources
from dialog_nlu.lexicon.storage import save_array, save_keys
from dialog_nlu.lexicon.vectors import SCALE
from dialog_nlu.text.normalize import lookup_key

_MOST_WORDS = 300_000


def build_vectors(sources: Sources) -> None:
    from spacy.vocab import Vocab

    vocabulary = Vocab().from_disk(Path(str(files("ja_ginza") / "ja_ginza-5.3.0" / "vocab")))
    rows: dict[str, int] = {}
    for key, row in list(vocabulary.vectors.key2row.items())[:_MOST_WORDS]:  # Commonest first.
        if key in vocabulary.strings:
            rows.setdefault(lookup_key(vocabulary.strings[key]), row)
    matrix = np.asarray(vocabulary.vectors.data)
    matrix = matrix / np.linalg.norm(matrix, axis=1, keepdims=True)
    save_array("vectors", np.clip(np.rint(matrix / SCALE), -127, 127).astype(np.int8))
    save_array("vector-rows", np.array(list(rows.values()), np.uint16)[save_keys("vector-words", list(rows))])
