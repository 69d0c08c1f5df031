"""From a pattern's text to its elements. The words are read by the analyser, with a stand-in for each slot."""

from datetime import datetime
from itertools import pairwise

from dialog_nlu.dialogue.patterns import claims
from dialog_nlu.dialogue.patterns.context import SlotContext
from dialog_nlu.dialogue.patterns.particles import FIXED, with_twins
from dialog_nlu.dialogue.patterns.passages import Span, fused_nouns, plain_words
from dialog_nlu.dialogue.patterns.pattern import Element, Pattern, Sense, Variant
from dialog_nlu.dialogue.patterns.phrases import Phrase, group
from dialog_nlu.dialogue.patterns.registry import SYNSET, SlotTypes
from dialog_nlu.dialogue.patterns.slot import Slot
from dialog_nlu.dialogue.patterns.slot_types import EitherType, SlotType, WordType
from dialog_nlu.dialogue.patterns.spelling import spelling
from dialog_nlu.dialogue.patterns.syntax import Anchor, Pieces, SenseMark, SlotMark, parse
from dialog_nlu.dialogue.patterns.utterance import Utterance
from dialog_nlu.dialogue.patterns.value_types import NUMBER, TEXT, ValueType
from dialog_nlu.dialogue.patterns.word_forms import forms_after_slot, is_predicative, word_forms
from dialog_nlu.errors import InputError
from dialog_nlu.lexicon.concepts import concept
from dialog_nlu.model import Analysis, Word
from dialog_nlu.text.normalize import to_katakana
from dialog_nlu.text.numbers import counter_at, find_quantities
from dialog_nlu.words.stretches import STAND_IN_NOUN

MAX_ELEMENTS = 40
_APOLOGIES = ("すみません", "すいません")
"""Always in kana, and so no spelling of 住みません or 吸いません."""


def compile_pattern(source: str, types: SlotTypes) -> Pattern:
    """Raises InputError, naming the pattern and the fix."""
    try:
        return _compile(source, types)
    except InputError as error:
        shown = source if len(source) <= 60 else source[:60] + "…"
        raise type(error)(f"in the pattern 「{shown}」, {error}") from error


def _compile(source: str, types: SlotTypes) -> Pattern:
    syntax = parse(source)
    marks: dict[str, SlotMark] = {}
    named = []
    for pieces in syntax.variants:
        slots = [piece for piece in pieces if isinstance(piece, SlotMark)]
        named.append({slot.name for slot in slots})
        if len(named[-1]) < len(slots):
            raise InputError("two slots have the same name: rename one, or write {name:type+} for a list")
        for slot in slots:
            if marks.setdefault(slot.name, slot).is_list != slot.is_list:
                raise InputError(f"{slot.name} is a list in one alternative only: give it a + in all or in none")
    return Pattern(
        source,
        {name: types[mark.type] for name, mark in marks.items()},
        frozenset(marks).difference(set.intersection(*named)),
        frozenset(name for name, mark in marks.items() if mark.is_list),
        tuple(sorted((_Reader(pieces, types).variant() for pieces in syntax.variants), key=lambda v: -v.size)),
        tuple(_Reader(pieces, types).variant() for pieces in syntax.exclusions),
        syntax.question,
    )


class _Reader:
    """Reads one variant."""

    def __init__(self, pieces: Pieces, types: SlotTypes) -> None:
        self.types, self.text = types, ""
        self.slots: dict[Span, SlotMark] = {}
        self.senses: dict[int, str] = {}
        self.anchors: dict[str, int] = {}
        for piece in pieces:
            if isinstance(piece, SlotMark):
                self.slots[len(self.text), len(self.text) + len(STAND_IN_NOUN)] = piece
                self.text += STAND_IN_NOUN
            elif isinstance(piece, SenseMark):
                self.senses[len(self.text.rstrip())] = piece.name
            elif isinstance(piece, Anchor):
                self.anchors[piece.sign] = len(self.text)
            else:
                self.text += piece
        self.units: dict[Span, str] = {}
        self.suffixes: dict[Span, str] = {}
        self.numbers: dict[Span, Slot] = {}

    def variant(self) -> Variant:
        text, anchors = self.text, self.anchors
        if text[: anchors.get("^", 0)].strip() or text[anchors.get("$", len(text)) :].strip():
            raise InputError("^ belongs at the start and $ at the end: move it, or write \\^ or \\$")
        if not text.strip():
            raise InputError("there may be nothing to match: give it a word or a slot that is not optional")
        phrases = group(self._words())
        elements = [self._element(phrase, phrase is phrases[-1]) for phrase in phrases]
        if any(one.type is other.type is TEXT and not one.particles for one, other in pairwise(elements)):
            raise InputError("two text slots stand side by side: put a word or a particle between them")
        if self.senses:
            raise InputError(f"<{self.senses.popitem()[1]}> follows no word: write it as in マウス<animal>")
        if len(elements) > MAX_ELEMENTS:
            raise InputError(f"there are more than {MAX_ELEMENTS} words and slots: shorten it")
        if sum(element.name is not None for element in elements) < len(self.slots):
            raise InputError("a slot stands inside a word or an ending: put a particle or a space before it")
        size = sum(map(_size, elements)) + len(self.units) or 1
        cutters = tuple(dict.fromkeys(element.type for element in elements if element.type and _cuts(element.type)))
        forms = tuple(
            form
            for phrase, element, before in zip(phrases, elements, [None, *elements], strict=False)
            if element.keys
            for form in word_forms(phrase.word, element.keys, bool(before and before.particles in (("を",), ("が",))))
        )
        forms += tuple(
            form
            for phrase, (slot, element) in zip(phrases[1:], pairwise(elements), strict=True)
            if element.keys and slot.particles and isinstance(slot.type, WordType)
            for form in forms_after_slot(phrase.word, element.keys, with_twins(slot.particles[0]))
        )
        symbols = "" if elements else text.strip()
        return Variant(tuple(elements), size, cutters, forms, "^" in anchors, "$" in anchors, symbols)

    def _words(self) -> list[Word]:
        segmenter = self.types.analyzer.segmenter
        words = plain_words(segmenter, self.text, list(self.slots))
        spans = list(self.slots)
        for span in spans:
            self._extend_slot(span, next((word for word in words if word.start == span[1]), None))
        if any(find_quantities(self.text)):
            self.numbers = NUMBER.values(Utterance(Analysis(self.text, tuple(words)), datetime.min))
        nouns = [*self.slots, *self.numbers, *fused_nouns(words)]
        return words if nouns == spans else plain_words(segmenter, self.text, nouns)

    def _extend_slot(self, span: Span, following: Word | None) -> None:
        """Take in a counter (`{n:number}人`) or a suffix (`{name}さん`) that is written against the slot."""
        (start, end), kind = span, self.types[self.slots[span].type]
        if following is None or (following.start, following.end) in self.slots:
            return
        counter = counter_at(self.text, end) if kind is NUMBER else None
        if counter and (following.pos not in ("auxiliary", "particle") or self.text[end] == "つ"):
            end = counter[1]
            self.units[start, end] = counter[0]
        elif isinstance(kind, WordType) and _is_suffix(following):
            end = following.end
            self.suffixes[start, end] = following.text
        self.slots[start, end] = self.slots.pop(span)

    def _element(self, phrase: Phrase, is_last: bool) -> Element:
        word, span = phrase.word, (phrase.word.start, phrase.word.end)
        particles = tuple(particle for particle in phrase.particles if particle not in ("よ", "か") or not is_last)
        is_attributive = phrase.role == "relative" or word.pos == "determiner" or particles[-1:] == ("の",)
        label = self.text[word.start : phrase.end if phrase.claim & claims.REQUEST else phrase.body_end]
        element = Element(label, frozenset(), phrase.head, phrase.claim, particles, is_attributive and not is_last)
        if mark := self.slots.get(span):
            kind = self.types.counted(self.units[span]) if span in self.units else self.types[mark.type]
            if kind is TEXT and mark.is_list:
                raise InputError(f"{mark.name} is text, which takes several words already: remove the +")
            label = f"{{{mark.name}:{kind.name}}}{self.units.get(span, '')}"
            has_copula = phrase.role == "closing"
            element = element._replace(suffix=self.suffixes.get(span, ""), context=self._context(span, kind))
            return element._replace(label=label, type=kind, name=mark.name, is_list=mark.is_list, has_copula=has_copula)
        if number := self.numbers.get(span):
            assert not isinstance(number.value, str)
            return element._replace(type=self.types.counted(number.unit) if number.unit else NUMBER, value=number.value)
        sense = next((self.senses.pop(at) for at in range(word.end, phrase.end + 1) if at in self.senses), None)
        keys = spelling(word.tokens, word.lemma, word.pos).wanted
        if word.tokens[0].lemma == "出来る":
            keys |= {"為る"}
        if label.startswith(_APOLOGIES):
            keys = frozenset(key for key in keys if not key.startswith("kanji "))
        if word.pos == "verb" and self.text.endswith("お", 0, word.start):  # おすすめ may be cut お|すすめ.
            keys |= {to_katakana("お" + word.text)}
        is_remark = is_last and word.pos in ("adverb", "conjunction") and phrase.end > word.end and not particles
        return element._replace(
            keys=keys, is_remark=is_remark, sense=None if sense is None else self._sense(sense, word)
        )

    def _context(self, span: Span, kind: SlotType) -> SlotContext | None:
        if not (isinstance(kind, WordType) and kind.triggers):
            return None
        starts = sorted(start for start, _ in self.slots)
        ends = [0, *(start + len(STAND_IN_NOUN) for start in starts)]
        between_slots = [self.text[end:start] for end, start in zip(ends, [*starts, None], strict=True)]
        return SlotContext(self.types.analyzer, kind, between_slots, starts.index(span[0]))

    def _sense(self, name: str, word: Word) -> Sense:
        if SYNSET.fullmatch(name):
            if concept(name) is None:
                raise InputError(f"{name} is no WordNet 3.0 synset: see `dialog-nlu senses show {word.lemma}`")
            return Sense(name, self.types[name] if name.endswith("n") else None)
        own = self.types.analyzer.tagger.own
        trained = own.get(word.lemma.lower()) or own.get(word.tokens[-1].lemma)
        names = [candidate.sense for candidate in trained.candidates] if trained else []
        if name in names:
            return Sense(name, None)
        try:
            return Sense(name, self.types[name])
        except InputError as error:
            if names:
                raise InputError(f"{word.lemma} has no sense {name}: use one of {', '.join(names)}") from error
            raise


def _is_suffix(word: Word) -> bool:
    """A noun against a slot makes one word with it, unless it is a predicate in disguise (`{x}予約する`)."""
    first = word.tokens[0]
    is_predicate = is_predicative(first) or first.lemma in ("好き", "嫌い")
    return word.pos in ("noun", "affix") and first.pos1 != "接頭辞" and not is_predicate


def _cuts(kind: SlotType) -> bool:
    return any(map(_cuts, kind.types)) if isinstance(kind, EitherType) else isinstance(kind, ValueType)


def _size(element: Element) -> int:
    """The element itself, and each word of its ending and each particle that an utterance cannot leave out."""
    claim = element.claim & ~claims.WISH
    return 1 + claim.bit_count() + bool(element.suffix) + len(FIXED.intersection(element.particles))
