"""The evidence that a context gives about a word's sense (section 2.1 of the paper).

A piece of evidence is a string: its name, a space and what was seen, as in `W-2,-1 ビール を`.
"""

from collections.abc import Sequence

from dialog_nlu.model import Evidence, Token
from dialog_nlu.words.compounds import is_light_verb
from dialog_nlu.words.phrases import argument, is_predicate, link
from dialog_nlu.words.segment import Lexeme

WINDOW = 4
CLAUSE_REACH = 10
SENTENCE_REACH = 50
DEFAULT = "true"
"""The evidence of the default rule, which always holds."""

RULE_TYPES = {
    **dict.fromkeys(("W-1", "W+1"), "word-adjacent"),
    **dict.fromkeys(("P-1", "P+1"), "pos-adjacent"),
    **dict.fromkeys(("W-2,-1", "W-1,+1", "W+1,+2"), "word-pair"),
    **dict.fromkeys(("P-2,-1", "P-1,+1", "P+1,+2"), "pos-pair"),
    "Win": "window",
    "SynN": "syn-n",
    "SynV": "syn-v",
    "Topic": "topic",
    DEFAULT: "default",
    # Only the vote has these.
    "Form": "form",
    "Case": "case",
    "Clause": "sentence",
    "Sent": "sentence",
    "Near": "gloss",
    "Chat": "chat",
}
"""The type of each name, as in the paper's table 2."""


def rule_type(evidence: str) -> str:
    return RULE_TYPES[evidence.partition(" ")[0]]


def reason(evidence: str, sense: str, weight: float, shared_by: str | None = None) -> Evidence:
    """A rule that fired, as it is reported."""
    details = {"rule": evidence, "type": rule_type(evidence), "sense": sense}
    if shared_by:
        details["shared_by"] = shared_by
    return Evidence("rule", weight, details)


def pos_tag(token: Token) -> str:
    return f"{token.pos1}-{token.pos2}" if token.pos2 else token.pos1


def _neighbours(letter: str, before: Sequence[str], after: Sequence[str]) -> list[str]:
    found = []
    if before:
        found.append(f"{letter}-1 {before[-1]}")
        if len(before) > 1:
            found.append(f"{letter}-2,-1 {before[-2]} {before[-1]}")
    if after:
        found.append(f"{letter}+1 {after[0]}")
        if len(after) > 1:
            found.append(f"{letter}+1,+2 {after[0]} {after[1]}")
        if before:
            found.append(f"{letter}-1,+1 {before[-1]} {after[0]}")
    return found


def morphological_evidence(words: Sequence[str], tags: Sequence[str], index: int) -> set[str]:
    """Adjacent, Pair and Window, in any language, from base forms and their parts of speech."""
    before, after = words[max(0, index - WINDOW) : index], words[index + 1 : index + 1 + WINDOW]
    return {
        *_neighbours("W", before, after),
        *_neighbours("P", tags[max(0, index - 2) : index], tags[index + 1 : index + 3]),
        *[f"Win {word}" for word in (*before, *after)],
    }


def _evidence(words: list[Lexeme], index: int, topic: str | None) -> tuple[set[str], str]:
    """The paper's evidence, and the particle that the word has or, for a verb, takes."""
    start = max(0, index - WINDOW)
    near = words[start : index + WINDOW + 1]
    names = [word.key if word.pos == "number" else word.lemma for word in near]
    found = morphological_evidence(names, [pos_tag(word.tokens[-1]) for word in near], index - start)
    pos, particle = words[index].pos, ""
    if pos == "noun":
        particle, head = link(words, index)
        if head >= 0 and is_predicate(words, head):
            found.add(f"SynN {words[head].lemma}")
    if pos == "verb" or (pos == "noun" and is_predicate(words, index)):
        direct_object = argument(words, index, ("を",))
        if direct_object >= 0:
            found.add(f"SynV {words[direct_object].tokens[-1].base}")
            particle = "を~"
    if topic:
        found.add(f"Topic {topic}")
    return found, particle


def paper_evidence(words: list[Lexeme], index: int, topic: str | None) -> set[str]:
    """Morphological and syntactic evidence, and the document class."""
    return _evidence(words, index, topic)[0]


def vote_evidence(words: list[Lexeme], index: int, topic: str | None) -> set[str]:
    """The paper's evidence, the word's own part of speech, inflection and ending, and its case."""
    found, particle = _evidence(words, index, topic)
    token = words[index].tokens[-1]
    following = words[index + 1] if index + 1 < len(words) else None
    if following and token.pos1 == "名詞" and is_light_verb(following.tokens[0]):
        found.add("Form 名詞+する")
    else:
        found.add(f"Form {pos_tag(token)} {token.pos3 or token.form[:3]}".rstrip())
        if following and following.pos in ("auxiliary", "particle"):
            found.add(f"Form {token.pos1}+{following.surface}")
    if particle:
        found.add(f"Case {particle}")
    return found


def sentence_evidence(content: Sequence[str], index: int) -> set[str]:
    """The content words of the clause and of the sentence, as bags. Other words are given as empty strings."""
    return {
        f"{name} {word}"
        for name, reach in (("Clause", CLAUSE_REACH), ("Sent", SENTENCE_REACH))
        for word in (*content[max(0, index - reach) : index], *content[index + 1 : index + 1 + reach])
        if word
    }
