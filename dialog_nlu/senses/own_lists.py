"""Decision lists that users train from their own marked sentences, and the JSON file that holds them."""

import re
from collections import defaultdict
from collections.abc import Iterable
from os import PathLike
from typing import Any, NamedTuple

from dialog_nlu.errors import FileError, InputError
from dialog_nlu.lexicon.concepts import concept
from dialog_nlu.senses.decision_list import DecisionList, Rule, learn_list
from dialog_nlu.senses.evidence import SENTENCE_REACH, paper_evidence, rule_type, sentence_evidence, vote_evidence
from dialog_nlu.senses.fitting import learn_vote
from dialog_nlu.senses.focus import focus
from dialog_nlu.senses.rule_files import read_rules, write_rules
from dialog_nlu.senses.vote import OWN, Candidate
from dialog_nlu.text.marks import read_marked
from dialog_nlu.text.normalize import normalize
from dialog_nlu.words.segment import CONTENT, Lexeme
from dialog_nlu.words.segmenter import Segmenter

_KIND = "senses"
_DIGITS = 3
_SYNSET = re.compile(r"\d+-[nvar]")
_TOPIC = re.compile(r"topic *: *(.+)", re.IGNORECASE)


class Example(NamedTuple):
    words: list[Lexeme]
    position: int
    sense: str
    topic: str | None = None


class OwnList(NamedTuple):
    """One word's rules for both methods."""

    ordered: DecisionList
    candidates: tuple[Candidate, ...]


def topic_of(history: Iterable[str]) -> str | None:
    turns = (_TOPIC.fullmatch(normalize(turn).text) for turn in history)
    return next((found[1] for found in turns if found), None)


def read_examples(path: str | PathLike[str], segmenter: Segmenter) -> list[Example]:
    """The marks of a file of sentences such as `電話を[かける](call)`. A line `topic: NAME >> …` has that topic."""
    examples = []
    for number, (text, marks, history) in read_marked(path):
        sentence = segmenter.segment(text)
        topic = topic_of(history)
        for start, end, label in marks:
            sense = normalize(label).text
            try:
                if _SYNSET.fullmatch(sense) and concept(sense) is None:
                    raise InputError(f"{sense} is no synset of the lexicon: `dialog-nlu senses show WORD` lists them")
                focused = focus(segmenter, text, sentence, start, end)
                if focused is None or focused[0][focused[1]].pos not in CONTENT:
                    raise InputError(f"{text[start:end]} is not read as a noun, verb, adjective or adverb: mark one")
            except InputError as error:
                raise FileError(path, number, str(error)) from error
            examples.append(Example(*focused, sense, topic))
    if not examples:
        raise FileError(path, None, "has no sentences: write one a line, as in 電話を[かける](call)")
    return examples


def own_evidence(words: list[Lexeme], index: int, topic: str | None) -> set[str]:
    """A user's senses have no definitions to compare the sentence with, so its words are evidence as they are."""
    start = max(0, index - SENTENCE_REACH)
    content = [word.lemma if word.pos in CONTENT else "" for word in words[start : index + 1 + SENTENCE_REACH]]
    return vote_evidence(words, index, topic) | sentence_evidence(content, index - start)


def learn_lists(examples: Iterable[Example]) -> dict[str, OwnList]:
    """The lists by lemma, in lower case."""
    by_word = defaultdict(list)
    for example in examples:
        by_word[example.words[example.position].lemma.lower()].append(example)
    return {
        word: OwnList(
            learn_list((paper_evidence(words, index, topic), sense) for words, index, sense, topic in its),
            tuple(learn_vote([(own_evidence(words, index, topic), sense) for words, index, sense, topic in its])),
        )
        for word, its in sorted(by_word.items())
    }


def _to_json(own: OwnList) -> dict[str, Any]:
    def strongest_first(candidate: Candidate) -> dict[str, float]:
        rounded = ((piece, round(weight, _DIGITS)) for _, rules in candidate.rules for piece, weight in rules.items())
        return dict(sorted((rule for rule in rounded if rule[1]), key=lambda rule: (-rule[1], rule[0])))

    return {
        "vote": {
            one.sense: {"default": round(one.prior, _DIGITS), "rules": strongest_first(one)} for one in own.candidates
        },
        "first-match": {
            piece: {"sense": sense, "likelihood": round(weight, _DIGITS)} for piece, sense, weight in own.ordered.rules
        },
    }


def _checked(piece: str) -> str:
    try:
        rule_type(piece)
    except KeyError:
        raise ValueError(f"{piece!r} is no kind of evidence") from None
    return piece


def _from_json(saved: Any) -> OwnList:
    ordered = [
        Rule(_checked(piece), rule["sense"], float(rule["likelihood"])) for piece, rule in saved["first-match"].items()
    ]
    candidates = tuple(
        Candidate(sense, float(its["default"]), ((OWN, {_checked(p): float(w) for p, w in its["rules"].items()}),))
        for sense, its in saved["vote"].items()
    )
    if strays := {rule.sense for rule in ordered} - saved["vote"].keys():
        raise ValueError(f"the sense {strays.pop()!r} is under first-match but not under vote")
    return OwnList(DecisionList(ordered), candidates)


def save_lists(path: str | PathLike[str], lists: dict[str, OwnList]) -> None:
    write_rules(path, _KIND, {"words": {word: _to_json(own) for word, own in lists.items()}})


def load_lists(path: str | PathLike[str]) -> dict[str, OwnList]:
    return read_rules(
        path, _KIND, "senses train", lambda saved: {word: _from_json(own) for word, own in saved["words"].items()}
    )
