"""Finding, among many patterns, the few that an utterance can match."""

from collections import defaultdict
from typing import Generic, TypeVar

from dialog_nlu.dialogue.patterns.matcher import Match, match
from dialog_nlu.dialogue.patterns.pattern import Pattern, Variant
from dialog_nlu.dialogue.patterns.readings import meanings
from dialog_nlu.dialogue.patterns.search import view_for
from dialog_nlu.dialogue.patterns.slot_types import EitherType, SlotType
from dialog_nlu.dialogue.patterns.spelling import suffix_keys
from dialog_nlu.dialogue.patterns.utterance import Utterance
from dialog_nlu.dialogue.patterns.word_forms import WordForm

T = TypeVar("T")
Need = frozenset[str]
"""Keys of which an utterance must have at least one: the spellings of a word, or the meanings of a slot's type."""


class _Node:
    """A trie over needs. A search only walks the branches whose needs the utterance meets."""

    __slots__ = ("by_key", "children", "variants")

    def __init__(self) -> None:
        self.children: dict[Need, _Node] = {}
        self.by_key: dict[str, list[_Node]] = {}
        self.variants: list[tuple[int, Variant]] = []

    def child(self, need: Need) -> "_Node":
        if need not in self.children:
            self.children[need] = _Node()
            for key in need:
                self.by_key.setdefault(key, []).append(self.children[need])
        return self.children[need]


class PatternIndex(Generic[T]):
    """Patterns, each with a payload such as its rule. Add them all first; then threads may share it."""

    def __init__(self) -> None:
        self._entries: list[tuple[Pattern, T]] = []
        # Values such as dates change where words begin and end, so each set of value types has its own trie.
        self._roots: defaultdict[tuple[SlotType, ...], _Node] = defaultdict(_Node)
        self._forms: dict[str, set[WordForm]] = {}

    def add(self, pattern: Pattern, payload: T) -> None:
        for variant in pattern.variants:
            node = self._roots[variant.cutters]
            words = [element.keys for element in variant.elements if element.keys]
            slots = ((element.type, element.suffix) for element in variant.elements if element.type)
            types = [suffix_keys(suffix) if suffix else kind.triggers for kind, suffix in slots]
            for need in filter(None, words + types):
                node = node.child(need)
            node.variants.append((len(self._entries), variant))
            for form in variant.forms:
                for clue in form.clues:
                    self._forms.setdefault(clue, set()).add(form)
        self._entries.append((pattern, payload))

    def _misread(self, utterance: Utterance) -> set[str]:
        """The keys of the patterns' words that were cut wrongly, and the meanings of the nouns that they hid."""
        keys: set[str] = set()
        for passage in utterance.passages:
            for form in {form for clue in self._forms.keys() & passage.clues for form in self._forms[clue]}:
                if changes := passage.respellings(form):
                    cut = passage.cut((), tuple(changes))
                    keys.update(form.keys, cut.keys, meanings(cut, utterance).of_all)
        return keys

    def matches(self, utterance: Utterance) -> list[tuple[T, Match]]:
        """Every pattern that matches, in the order in which they were added."""
        candidates: defaultdict[int, list[Variant]] = defaultdict(list)
        keys_of, unseen = {}, self._misread(utterance)
        if isinstance(utterance.expected, SlotType):
            unseen |= utterance.expected.triggers
        for cutters, root in self._roots.items():
            if cutters and not all(kind.spans(utterance) or isinstance(kind, EitherType) for kind in cutters):
                continue
            view = view_for(cutters, (), utterance)
            if view not in keys_of:
                keys_of[view] = set(unseen)
                for cut in view.cuts:
                    keys_of[view].update(cut.keys, meanings(cut, utterance).of_all)
            keys, nodes = keys_of[view], [root]
            while nodes:
                node = nodes.pop()
                for number, variant in node.variants:
                    if not variant.symbols or variant.symbols in utterance.normalized.text:
                        candidates[number].append(variant)
                if node.by_key:
                    nodes.extend({child for key in node.by_key.keys() & keys for child in node.by_key[key]})
        found = []
        for number in sorted(candidates):
            pattern, payload = self._entries[number]
            variants = candidates[number]
            if len(variants) > 1:  # The trie's order varies from run to run, and ties must not.
                chosen = set(map(id, variants))
                variants = [variant for variant in pattern.variants if id(variant) in chosen]
            if matched := match(pattern, utterance, variants):
                found.append((payload, matched))
        return found
