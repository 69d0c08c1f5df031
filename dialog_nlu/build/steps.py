"""The steps of the build, in order. Each reads what the ones before it wrote."""

from collections.abc import Callable

from dialog_nlu.build.breaks import build_breaks
from dialog_nlu.build.categories import build_context_model
from dialog_nlu.build.concepts import build_ending_concepts
from dialog_nlu.build.cues import build_category_cues
from dialog_nlu.build.examples import build_examples
from dialog_nlu.build.hints import build_hints
from dialog_nlu.build.lexicon import build_lexicon
from dialog_nlu.build.mixture import build_mixture
from dialog_nlu.build.senses.step import build_chat_senses, build_senses
from dialog_nlu.build.sounds import build_sounds
from dialog_nlu.build.sources import Sources
from dialog_nlu.build.vectors import build_vectors

STEPS: dict[str, Callable[[Sources], None]] = {
    "vectors": build_vectors,
    "lexicon": build_lexicon,
    "sounds": build_sounds,
    "breaks": build_breaks,
    "senses": build_senses,
    "chat-senses": build_chat_senses,
    "hints": build_hints,
    "concepts": build_ending_concepts,
    "cues": build_category_cues,
    "context": build_context_model,
    "examples": build_examples,
    "mixture": build_mixture,
}
