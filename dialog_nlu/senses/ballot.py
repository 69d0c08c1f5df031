"""Which senses a word can have where it stands, and what is known of each before the context is read."""

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from dialog_nlu.lexicon.categories import categories
from dialog_nlu.lexicon.concepts import ancestors, category_of, concept
from dialog_nlu.lexicon.entries import shipped_entry
from dialog_nlu.lexicon.storage import Floats
from dialog_nlu.model import Evidence, Pos
from dialog_nlu.senses.evidence import DEFAULT, reason
from dialog_nlu.senses.shipped import sense_model
from dialog_nlu.senses.vote import OWN, Candidate

HOPELESS = 4.0
"""A sense whose default rule is this far behind the first takes no part in the vote."""
CHAT = "Chat"
_CHAT_WEIGHT = 4.0
_CUE_WEIGHT = 8.0
# WordNet's parts of speech that fit each of ours, best first. It files many adjectival nouns (元気) as nouns.
_FITTING: dict[Pos, str] = {"noun": "n", "verb": "v", "adjective": "a", "adjectival_noun": "arn", "adverb": "ra"}


class Question(Struct, frozen=True, gc=False):
    """All that a ballot depends on."""

    forms: tuple[str, ...]
    """The keys under which the word may be filed, the most literal first."""
    pos: Pos | None
    """None allows every part of speech."""
    category: str | None
    concept: str | None
    is_chat: bool


class Ballot(Struct, frozen=True, gc=False):
    word: str
    """The key under which its rules are filed."""
    senses: tuple[str, ...]
    """Every sense that is allowed, likeliest first."""
    settled: tuple[str | None, tuple[Evidence, ...]]
    """The answer when no context is read."""
    candidates: tuple[Candidate, ...] = ()
    """Empty unless two or more senses have a chance."""
    vectors: Floats = np.zeros(0, np.float32)


def is_in_kana(word: str) -> bool:
    return max(word) <= "ー"


def fits(sense: str, category: str | None) -> bool:
    """Whether a noun of this category can have the synset. A bot's own category allows any."""
    return category not in categories() or category_of(sense) == category


def _allowed(question: Question) -> tuple[str, list[str]]:
    """The first of the word's forms that has fitting senses, and those senses."""
    entries = [(form, entry) for form in question.forms if (entry := shipped_entry(form))]
    for letters in _FITTING.get(question.pos, "") if question.pos else ("nvar",):
        for form, entry in entries:
            senses = [sense for sense in entry.senses if sense[-1] in letters and fits(sense, question.category)]
            if senses:
                return form, senses
    return question.forms[0], []


def _near(senses: list[str], usual: str) -> list[str]:
    """Of the senses, the concept itself, else those below it, else those beside or just above it."""
    if usual in senses:
        return [usual]
    found = concept(usual)
    parents = set(found.hypernyms) if found else set()
    below = [sense for sense in senses if usual in ancestors(sense)]
    return below or [sense for sense in senses if parents & {sense, *getattr(concept(sense), "hypernyms", ())}]


def _chat_senses(question: Question, word: str, senses: list[str]) -> dict[str, list[str]]:
    """The senses that conversation favours, each with the words that call for it."""
    if question.concept:
        return {sense: [] for sense in _near(senses, question.concept)}
    if question.pos == "noun":
        return {}
    letters = _FITTING.get(question.pos, "") if question.pos else "nvar"
    for form in question.forms:
        listed = {sense: cues for sense, cues in sense_model().chat_senses(form).items() if sense[-1] in letters}
        if form != word and senses and not is_in_kana(word):  # 診る is not 見る, though UniDic merges them.
            listed = {sense: cues for sense, cues in listed.items() if sense in senses}
        if listed:
            return listed
    return {}


def _with_chat(candidate: Candidate, cues: list[str] | None) -> Candidate:
    if cues:
        return replace(candidate, rules=((OWN, {f"Win {cue}": _CUE_WEIGHT for cue in cues}), *candidate.rules))
    return candidate if cues is None else replace(candidate, prior_evidence=CHAT)


def make_ballot(question: Question) -> Ballot:
    model = sense_model()
    word, senses = _allowed(question)
    if not senses and question.concept and fits(question.concept, question.category):
        senses = [question.concept]
    chat = _chat_senses(question, word, senses) if question.is_chat or not senses else {}
    learned = model.priors(word) if len(senses) > 1 else {}
    priors = {sense: learned.get(sense, 0.0) for sense in senses}
    best = max(priors.values(), default=0.0)
    usual_best = max((priors.get(sense, best) for sense, cues in chat.items() if not cues), default=best)
    for sense, cues in chat.items():
        priors[sense] = best if cues else priors.get(sense, best) - usual_best + best + _CHAT_WEIGHT
    if not priors:
        return Ballot(word, (), (None, ()))
    ranked = sorted(priors, key=lambda sense: (-priors[sense], sense))
    first = ranked[0]
    lead = priors[first] - priors[ranked[1]] if len(ranked) > 1 else 0.0
    settled = first, (reason(CHAT if first in chat and lead else DEFAULT, first, lead),)
    running = [sense for sense in ranked if priors[first] - priors[sense] < HOPELESS - 1e-6 or chat.get(sense)]
    if len(running) == 1:
        return Ballot(word, tuple(ranked), settled)
    candidates = (_with_chat(model.candidate(word, sense, priors[sense]), chat.get(sense)) for sense in running)
    return Ballot(word, tuple(ranked), settled, tuple(candidates), model.sense_vectors(running))
