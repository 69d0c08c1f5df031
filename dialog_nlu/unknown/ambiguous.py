"""Deciding between the categories of a known word (マウスをクリック, マウスに餌)."""

import math
from functools import cache, lru_cache

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from dialog_nlu.lexicon.categories import ABSTRACT
from dialog_nlu.lexicon.entries import Entry
from dialog_nlu.lexicon.storage import Floats, Table, load_array
from dialog_nlu.lexicon.vectors import vectors
from dialog_nlu.model import Evidence
from dialog_nlu.unknown.context import local_features
from dialog_nlu.unknown.decision import Decision, columns, entry_evidence, ranked
from dialog_nlu.unknown.mixture import context_model
from dialog_nlu.words.segment import CONTENT, Lexeme

LISTED_CONFIDENCE = 0.97
"""How often a word is meant in one of the categories that the vocabulary lists for it."""

_CONTEXT_TRUST = 0.7
_RULE_TRUST = 3.0
_LEAST_LIKENESS = 0.5
_VERB_ODDS = 20
_REACH = 12


class DecisionList(Struct, frozen=True, gc=False):
    """A word's rules: each cue speaks for one category, and so does, more weakly, any word like it."""

    cues: dict[str, str]
    vector_cues: list[str]
    rows: NDArray[np.intp]
    """The vector row of each of `vector_cues`."""


@cache
def _cue_lists() -> Table:
    return Table("category-cues")


@cache
def _usual_scores() -> Floats:
    """What the context model says of a typical context: the word's own shares take the place of that."""
    return load_array("context-usual")


@lru_cache(maxsize=1_000)
def decision_list(lemma: str) -> DecisionList | None:
    record = _cue_lists().get(lemma)
    if record is None:
        return None
    cues = {cue: category for category, *words in (group.split("|") for group in record.split("\t")) for cue in words}
    rows = {cue: row for cue in cues if (row := vectors().row(cue)) is not None}
    return DecisionList(cues, list(rows), np.array(list(rows.values()), np.intp))


def depends_on_context(entry: Entry) -> bool:
    """False where the categories are only two ways to file one abstract meaning (感じ: other, feeling)."""
    concrete = [reading for reading in entry.readings if reading.category not in ABSTRACT]
    return len(entry.readings) > 1 and (len(concrete) > 1 or _cue_lists().get(entry.lemma) is not None)


def is_used_as_verb(words: list[Lexeme], index: int) -> bool:
    """料理する, 料理をする"""
    following = [word.key for word in words[index + 1 : index + 3]]
    return following[:1] in (["為る"], ["出来る"]) or following == ["を", "為る"]


def shares_of(entry: Entry, is_verb: bool) -> dict[str, float]:
    """How often the word has each category. As a verb it is an activity, if it ever is."""
    odds = {
        reading.category: reading.share * (_VERB_ODDS if is_verb and reading.category == "activity" else 1)
        for reading in entry.readings
    }
    total = sum(odds.values())
    return {category: value / total for category, value in odds.items()}


def _fired_rules(rules: DecisionList, words: list[Lexeme], index: int) -> list[tuple[float, str, str, str]]:
    """(strength, category, word, cue) for each content word around the noun that is a cue or is like one."""
    target = words[index].key
    around = {
        word.key
        for word in words[max(0, index - _REACH) : index + _REACH]
        if word.pos in CONTENT and word.key != target
    }
    fired = [(1.0, rules.cues[key], key, key) for key in around if key in rules.cues]
    others = {key: row for key in around if key not in rules.cues and (row := vectors().row(key)) is not None}
    if others and rules.vector_cues:
        likeness = vectors().cosines(list(others.values()), rules.rows)
        for key, nearest, best in zip(
            others, likeness.argmax(axis=1).tolist(), likeness.max(axis=1).tolist(), strict=True
        ):
            if best > _LEAST_LIKENESS:
                cue = rules.vector_cues[nearest]
                fired.append((min(1.0, (best - _LEAST_LIKENESS) / (1 - _LEAST_LIKENESS)), rules.cues[cue], key, cue))
    return sorted(fired, reverse=True)


def choose_reading(entry: Entry, words: list[Lexeme], index: int) -> Decision:
    """Weights are log-odds, against the average of the word's own categories."""
    names = [reading.category for reading in entry.readings]
    weighed = context_model().weigh(local_features(words, index))
    expected = (weighed.total - _usual_scores()).tolist()
    listed = [math.log(share) for share in shares_of(entry, is_used_as_verb(words, index)).values()]
    context = [_CONTEXT_TRUST * expected[columns()[name]] for name in names]
    rules = decision_list(entry.lemma)
    fired = _fired_rules(rules, words, index) if rules else []
    ruled = [_RULE_TRUST * sum(strength for strength, category, _, _ in fired if category == name) for name in names]
    totals = [sum(parts) for parts in zip(listed, context, ruled, strict=True)]
    best = totals.index(max(totals))
    odds = [math.exp(other - totals[best]) for other in totals]
    cue = weighed.features[int(weighed.rows[:, columns()[names[best]]].argmax())]
    evidence = [
        entry_evidence(entry, listed[best] - sum(listed) / len(names)),
        Evidence("context", context[best] - sum(context) / len(names), {"cue": cue}),
    ]
    if fired:
        shown = [
            f"{word}{'' if word == cue else f' (like {cue})'} → {category}" for _, category, word, cue in fired[:3]
        ]
        evidence.append(Evidence("category rule", ruled[best] - sum(ruled) / len(names), {"rules": shown}))
    scale = LISTED_CONFIDENCE / sum(odds)
    return ranked({name: chance * scale for name, chance in zip(names, odds, strict=True)}, evidence)
