"""Training the models that infer a noun's category from its context and from its form."""

import random
from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from dialog_nlu.build.dialogues import Mention, command_mentions, corpus_mentions, example_mentions
from dialog_nlu.build.linear import Instance, Recipe, train_linear
from dialog_nlu.build.sources import Sources
from dialog_nlu.lexicon.categories import ABSTRACT
from dialog_nlu.lexicon.concepts import category_of
from dialog_nlu.lexicon.entries import Entry, shipped_words
from dialog_nlu.lexicon.storage import save_array
from dialog_nlu.text.tokenizer import tokenize
from dialog_nlu.unknown import context, form
from dialog_nlu.unknown.decision import columns, softmax
from dialog_nlu.unknown.mixture import BIAS, context_model

_CONTEXT = Recipe(
    context.VECTOR_ROLES, least_count=3, epochs=4, rate=0.06, damping=3.0, dropout=0.2, vector_rate=0.0015
)
_FORM = Recipe(form.VECTOR_ROLES, least_count=2, epochs=5, rate=0.12, damping=1.0, dropout=0.25, vector_rate=0.005)
# Unknown words are rare words, so a common word's mentions count for far less than their number.
_MOST_MENTIONS = {"concrete": 150, "abstract": 12}
_FREQUENCY_POWER = 0.65
_EXAMPLE_WEIGHT = 1.0
_COMMAND_WEIGHT = 0.5
_DICTIONARY_WORD_WEIGHT = 0.3


def shares(entry: Entry) -> dict[int, float]:
    """Sharpened, since a word's second category is seldom the one meant."""
    total = sum(reading.share**2 for reading in entry.readings)
    return {columns()[reading.category]: reading.share**2 / total for reading in entry.readings}


def labelled_mentions(mentions: Iterable[Mention]) -> dict[Entry, list[Mention]]:
    found = defaultdict(list)
    for mention in mentions:
        if mention.word.entry and mention.word.entry.source == "vocabulary":
            found[mention.word.entry].append(mention)
    return found


def _context_features(mention: Mention) -> list[str]:
    return [BIAS, *context.local_features(mention.words, mention.position), *context.dialogue_features(*mention)]


def build_context_model(sources: Sources) -> None:
    chance = random.Random(0)
    instances = []
    for entry, mentions in labelled_mentions(corpus_mentions(sources)[0]).items():
        most = _MOST_MENTIONS["abstract" if entry.readings[0].category in ABSTRACT else "concrete"]
        sample = chance.sample(mentions, min(most, len(mentions)))
        weight = len(mentions) ** _FREQUENCY_POWER / len(sample)
        instances += [Instance(_context_features(mention), shares(entry), weight) for mention in sample]
    for _, category, mention in example_mentions(sources):
        instances.append(Instance(_context_features(mention), {columns()[category]: 1.0}, _EXAMPLE_WEIGHT))
    for category, mention in command_mentions(sources):
        instances.append(Instance(_context_features(mention), {columns()[category]: 1.0}, _COMMAND_WEIGHT))
    train_linear("context", instances, len(columns()), _CONTEXT._replace(echoes=columns()))
    context_model.cache_clear()
    usual = [
        context_model().weigh(context.local_features(*mention[:2])).total
        for mention in corpus_mentions(sources)[1][::5]
    ]
    save_array("context-usual", np.log(np.mean([softmax(scores) for scores in usual], axis=0)))


def train_form_model(left_out: frozenset[str] = frozenset()) -> None:
    """Learn from every labelled word as if the lexicon lacked it."""
    instances = []
    for key, record in sorted(shipped_words().items()):
        entry = Entry.from_record(key, record)
        tokens = tuple(tokenize(entry.lemma))
        if entry.source == "vocabulary" and tokens and entry.lemma not in left_out:
            in_wordnet = list(dict.fromkeys(filter(None, map(category_of, entry.senses))))
            features = form.read_form(entry.lemma, tokens, in_wordnet).features
            instances.append(Instance(features, shares(entry), _DICTIONARY_WORD_WEIGHT if entry.senses else 1.0))
    train_linear("form", instances, len(columns()), _FORM._replace(echoes=columns()))
