"""Finding, among many patterns, the few that an utterance can match."""

from collections import defaultdict
from typing import Generic, NamedTuple, TypeVar

from dialog_nlu.dialogue.patterns.matcher import Match, match
from dialog_nlu.dialogue.patterns.pattern import Pattern, Variant
from dialog_nlu.dialogue.patterns.readings import meanings
from dialog_nlu.dialogue.patterns.search import view_for
from dialog_nlu.dialogue.patterns.slot_types import EitherType, SlotType
from dialog_nlu.dialogue.patterns.spelling import suffix_keys
from dialog_nlu.dialogue.patterns.utterance import Utterance
from dialog_nlu.dialogue.patterns.views import View
from dialog_nlu.dialogue.patterns.word_forms import WordForm

T = TypeVar("T")
Need = frozenset[str]
"""Keys of which an utterance must have at least one: the spellings of a word, or the meanings of a slot's type."""


class _Filed(NamedTuple):
    number: int
    """Of its pattern."""
    position: int
    """Among the pattern's variants."""
    variant: Variant
    plain: Variant
    """Without its forms, for the usual utterance in which nothing was misread."""


class _Node:
    """A trie over needs. A search only walks the branches whose needs the utterance meets."""

    __slots__ = ("by_key", "children", "variants")

    def __init__(self) -> None:
        self.children: dict[Need, _Node] = {}
        self.by_key: dict[str, list[_Node]] = {}
        self.variants: list[_Filed] = []

    def child(self, need: Need) -> "_Node":
        if need not in self.children:
            self.children[need] = _Node()
            for key in need:
                self.by_key.setdefault(key, []).append(self.children[need])
        return self.children[need]

    def reached_by(self, keys: set[str]) -> list[_Filed]:
        found, nodes = [], [self]
        for node in nodes:
            found += node.variants
            if node.by_key and (met := node.by_key.keys() & keys):
                nodes += {child for key in met for child in node.by_key[key]}
        return found


class PatternIndex(Generic[T]):
    """Patterns, each with a payload such as its rule. Add them all first; then threads may share it."""

    def __init__(self) -> None:
        self._entries: list[tuple[Pattern, T]] = []
        # Values such as dates change where words begin and end, so each set of value types has its own trie.
        self._roots: defaultdict[tuple[SlotType, ...], _Node] = defaultdict(_Node)
        self._forms: dict[str, list[WordForm]] = {}

    def add(self, pattern: Pattern, payload: T) -> None:
        for position, variant in enumerate(pattern.variants):
            node = self._roots[variant.cutters]
            words = [element.keys for element in variant.elements if element.keys]
            slots = ((element.type, element.suffix) for element in variant.elements if element.type)
            types = [suffix_keys(suffix) if suffix else kind.triggers for kind, suffix in slots]
            for need in filter(None, words + types):
                node = node.child(need)
            node.variants.append(_Filed(len(self._entries), position, variant, variant._replace(forms=())))
            for form in variant.forms:
                for clue in form.clues:
                    if form not in self._forms.setdefault(clue, []):
                        self._forms[clue].append(form)
        self._entries.append((pattern, payload))

    def _misread(self, utterance: Utterance) -> set[str]:
        """The keys of the patterns' words that were cut wrongly, and the meanings of the nouns that they hid."""
        keys: set[str] = set()
        for passage in utterance.passages:
            for clue in self._forms.keys() & passage.clues:
                for form in self._forms[clue]:
                    if changes := passage.respellings(form):
                        cut = passage.cut((), tuple(changes))
                        keys.update(form.keys, cut.keys, meanings(cut, utterance).of_all)
        return keys

    def _candidates(self, utterance: Utterance) -> dict[int, dict[int, Variant]]:
        """The variants whose words and types the utterance has, by the number of their pattern and their position."""
        candidates: dict[int, dict[int, Variant]] = {}
        misread, keys_of = self._misread(utterance), {}
        expected = utterance.expected.triggers if isinstance(utterance.expected, SlotType) else ()
        for cutters, root in self._roots.items():
            if cutters and not all(kind.spans(utterance) or isinstance(kind, EitherType) for kind in cutters):
                continue
            view = view_for(cutters, (), utterance)
            if view not in keys_of:
                keys_of[view] = misread.union(expected)
                for cut in view.cuts:
                    keys_of[view].update(cut.keys, meanings(cut, utterance).of_all)
            for number, position, variant, plain in root.reached_by(keys_of[view]):
                if variant.symbols and variant.symbols not in utterance.normalized.text:
                    continue
                if not variant.at_end or misread or _may_end_with(variant, view):
                    candidates.setdefault(number, {})[position] = variant if misread else plain
        return candidates

    def matches(self, utterance: Utterance) -> list[tuple[T, Match]]:
        """Every pattern that matches, in the order in which they were added."""
        found = []
        for number, chosen in sorted(self._candidates(utterance).items()):
            pattern, payload = self._entries[number]
            # The trie's order varies from run to run, and ties must not.
            variants = list(map(chosen.__getitem__, sorted(chosen)))
            if matched := match(pattern, utterance, variants):
                found.append((payload, matched))
        return found


def _may_end_with(variant: Variant, view: View) -> bool:
    """Words such as いい are in most utterances, and seldom last."""
    keys = variant.elements[-1].keys if variant.elements else None
    return not (keys and view.phrases and keys.isdisjoint(view.phrases[-1].keys))
