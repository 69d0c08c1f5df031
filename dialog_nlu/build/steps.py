"""The steps of the build, in order. Each reads what the ones before it wrote."""

from collections.abc import Callable

from dialog_nlu.build.lexicon import build_lexicon
from dialog_nlu.build.sources import Sources
from dialog_nlu.build.vectors import build_vectors

STEPS: dict[str, Callable[[Sources], None]] = {
    "vectors": build_vectors,
    "lexicon": build_lexicon,
}
