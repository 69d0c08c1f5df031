"""The `combined` inference: a log-linear mix of form, context, dialogue and similar examples."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
from msgspec import Struct

from dialog_nlu.lexicon.linear import LinearModel, Weighed
from dialog_nlu.lexicon.storage import Floats, load_json
from dialog_nlu.unknown.context import compared_features, dialogue_features, local_features
from dialog_nlu.unknown.decision import Source, feature_source
from dialog_nlu.unknown.examples import Neighbours, example_base
from dialog_nlu.unknown.form import Form, read_form, trigrams
from dialog_nlu.words.segment import Lexeme

SOURCES = ("form", "context", "dialogue", "example")
# How much the form can tell decides how far each source is trusted.
SHAPES = (
    "compound",
    "kana compound",
    "listed word",
    "foreign word",
    "kana word",
    "unheard-of word",
)
BIAS = "bias:"

_FAMILIAR_TRIGRAMS = 0.4


@cache
def context_model() -> LinearModel:
    return LinearModel("context")


@cache
def form_model() -> LinearModel:
    return LinearModel("form")


@cache
def _bias() -> Floats:
    return context_model().weigh([BIAS]).total


class Context(Struct, frozen=True, gc=False):
    local: Weighed
    dialogue: Weighed

    @property
    def compared(self) -> list[str]:
        return compared_features(self.local.features, self.dialogue.features)

    @property
    def scores(self) -> Floats:
        return self.local.total + self.dialogue.total + _bias()


def read_context(words: list[Lexeme], index: int, history: Sequence[list[Lexeme]]) -> Context:
    weigh = context_model().weigh
    return Context(weigh(local_features(words, index)), weigh(dialogue_features(words, index, history)))


def form_of(word: Lexeme) -> Form:
    in_wordnet = word.entry.readings if word.entry and word.entry.source == "wordnet" else ()
    return read_form(word.surface, word.tokens, [reading.category for reading in in_wordnet])


class WeighedForm(Struct, frozen=True, gc=False):
    form: Form
    shape: str
    weighed: Weighed


def _shape(surface: str, form: Form) -> str:
    if form.is_listed:
        return "listed word"
    if surface.isascii() and not (form.head and form.first):
        return "foreign word"
    if max(surface) > "ー" or len({character < "ァ" for character in surface if character != "ー"}) > 1:
        return "compound"  # Kanji or a change of script: the parts themselves mean something.
    if form.head and len(form.head.lemma) > 2:
        return "kana compound"
    features = [f"letters:{letters}" for letters in trigrams(surface)]
    return "kana word" if form_model().count_known(features) > _FAMILIAR_TRIGRAMS * len(features) else "unheard-of word"


@lru_cache(maxsize=1_000)
def weigh_form(word: Lexeme) -> WeighedForm:
    form = form_of(word)
    return WeighedForm(form, _shape(word.surface, form), form_model().weigh(form.features))


class Mix(Struct, frozen=True, gc=False):
    trust: Sequence[float]
    """For each of SOURCES."""
    prior: Floats


@cache
def mixes() -> dict[str, Mix]:
    return {shape: Mix(trust, np.array(prior, np.float32)) for shape, (trust, prior) in load_json("mix").items()}


def combined_sources(word: WeighedForm, context: Context, neighbours: Neighbours, mix: Mix) -> list[Source]:
    form_trust, local_trust, dialogue_trust, example_trust = mix.trust
    head = {"head": word.form.head.lemma} if word.form.head else {}
    return [
        feature_source("form", word.weighed, form_trust, **head),
        feature_source("context", context.local, local_trust),
        feature_source("dialogue", context.dialogue, dialogue_trust),
        example_base().vote(neighbours, example_trust),
        Source("prior", mix.prior, lambda _: {"shape": word.shape}),
    ]
