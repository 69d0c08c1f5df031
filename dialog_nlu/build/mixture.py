"""Fitting how far each source of evidence is trusted, on words and dialogues that no source has learned from."""

import random
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from dialog_nlu.build.categories import labelled_mentions, train_form_model
from dialog_nlu.build.dialogues import Mention, corpus_mentions
from dialog_nlu.build.sources import Sources
from dialog_nlu.lexicon.categories import ABSTRACT
from dialog_nlu.lexicon.entries import Entry
from dialog_nlu.lexicon.storage import Floats, save_json
from dialog_nlu.text.normalize import to_hiragana
from dialog_nlu.text.tokenizer import tokenize
from dialog_nlu.unknown.decision import columns
from dialog_nlu.unknown.examples import example_base
from dialog_nlu.unknown.mixture import SHAPES, SOURCES, Mix, combined_sources, form_model, read_context, weigh_form
from dialog_nlu.words.segment import Lexeme

_RARE = 3
_SYLLABLES = [chr(code) for code in range(ord("ア"), ord("ン")) if chr(code) not in "ィゥェォッャュョヮヰヱヲ"]
_ABSTRACT_NAMES = 0.05
"""A made-up katakana word is a name, and names are seldom of abstract things."""
_OTHER_SCRIPTS = 0.06
_PRIOR_DECAY = 2.0
_EVEN_TRUST = 20.0
"""Context and dialogue are parts of one model, so it takes many trials to trust one above the other."""
_LEAST_EXAMPLE_TRUST = 0.15


def _as_unknown(surface: str) -> Lexeme:
    return Lexeme(surface, surface, "noun", tuple(tokenize(surface)), None, True, surface)


def _made_up(chance: random.Random) -> str:
    script = chance.random()
    if script < _OTHER_SCRIPTS:
        return "".join(chance.choice("bdgkmnprstvz") + chance.choice("aeiou") for _ in range(3)).title()
    word = "".join(chance.choices(_SYLLABLES, k=chance.randint(4, 7)))
    return to_hiragana(word) if script < 2 * _OTHER_SCRIPTS else word


def _trials(
    rare: dict[Entry, list[Mention]], others: dict[Entry, list[Mention]]
) -> Iterator[tuple[Entry, Mention, Lexeme]]:
    """Rare words as if they were unknown, then any words with a made-up one in their place."""
    chance = random.Random(0)
    for entry, mentions in rare.items():
        yield entry, mentions[0], _as_unknown(mentions[0].word.surface)
    for entry, mentions in others.items():
        if entry.readings[0].category not in ABSTRACT or chance.random() < _ABSTRACT_NAMES:
            yield (
                entry,
                chance.choice(mentions),
                _as_unknown(_made_up(chance)),
            )


def _fit(scores: list[Floats], right: list[list[bool]]) -> tuple[list[float], list[float]]:
    """Maximise the probability of the acceptable categories."""
    import torch

    by_source, wrong = torch.tensor(np.array(scores)), ~torch.tensor(right)
    floor = torch.tensor([_LEAST_EXAMPLE_TRUST * (source == "example") for source in SOURCES])
    log_trust = torch.full((len(SOURCES),), -1.0, requires_grad=True)
    prior = torch.zeros(len(columns()), requires_grad=True)
    optimizer = torch.optim.LBFGS([log_trust, prior], max_iter=200, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimizer.zero_grad()
        mixed = (torch.einsum("nsc,s->nc", by_source, floor + log_trust.exp()) + prior).log_softmax(dim=1)
        unevenness = log_trust[SOURCES.index("context")] - log_trust[SOURCES.index("dialogue")]
        penalty = _PRIOR_DECAY * prior.square().sum() + _EVEN_TRUST * unevenness.square()
        total = penalty - mixed.masked_fill(wrong, -1e4).logsumexp(dim=1).sum()
        total.backward()
        return total

    optimizer.step(loss)
    return (floor + log_trust.exp()).detach().numpy().round(3).tolist(), prior.detach().numpy().round(3).tolist()


def build_mixture(sources: Sources) -> None:
    learned, kept_back = map(labelled_mentions, corpus_mentions(sources))
    rare = {
        entry: mentions
        for entry, mentions in kept_back.items()
        if len(learned.get(entry, ())) < _RARE and not entry.senses
    }
    train_form_model(left_out=frozenset(entry.lemma for entry in rare))
    unweighted = Mix([1.0] * len(SOURCES), np.zeros(len(columns()), np.float32))
    scores, right = defaultdict(list), defaultdict(list)
    for entry, mention, word in _trials(rare, kept_back):
        context, form = read_context(*mention), weigh_form(word)
        found = combined_sources(form, context, example_base().nearest(context.compared, context.scores), unweighted)
        scores[form.shape].append(np.array([source.scores for source in found[: len(SOURCES)]]))
        acceptable = {reading.category for reading in entry.readings}
        right[form.shape].append([category in acceptable for category in columns()])
    save_json("mix", {shape: _fit(scores[shape], right[shape]) for shape in SHAPES})
    train_form_model()
    form_model.cache_clear()
    weigh_form.cache_clear()
