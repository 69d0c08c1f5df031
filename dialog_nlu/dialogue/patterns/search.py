"""Laying a pattern over phrases. Each element is tried at most once on a phrase, so time is linear."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from dialog_nlu.dialogue.patterns import claims
from dialog_nlu.dialogue.patterns.filling import fill, fill_list, is_same_word
from dialog_nlu.dialogue.patterns.particles import (
    EXACT,
    LOOSE,
    is_adverbial,
    last_of_its_kind,
    may_stand_between,
    particle_fit,
)
from dialog_nlu.dialogue.patterns.pattern import Element, Variant
from dialog_nlu.dialogue.patterns.phrases import Phrase, is_denied
from dialog_nlu.dialogue.patterns.places import leading_to, places
from dialog_nlu.dialogue.patterns.slot import Slot, SlotValue
from dialog_nlu.dialogue.patterns.slot_types import SlotType, WordType
from dialog_nlu.dialogue.patterns.utterance import Utterance
from dialog_nlu.dialogue.patterns.value_types import DATE, TEXT
from dialog_nlu.dialogue.patterns.views import View
from dialog_nlu.dialogue.patterns.word_forms import WordForm
from dialog_nlu.text.normalize import to_katakana

MAX_GAP = 12
"""The most phrases that may stand between two elements."""
_GAP_COST = 0.3
_MOMENTS = ("date", "time", "datetime")
_SEASONS = frozenset("春夏秋冬")
_IN_IDIOMS_WITH_NAI = frozenset("しょう 仕方 しかた きり キリ 申し訳 間違い".split())
"""しょうがない does not say that something is missing."""
_TIMES_OFF = ("休み", "休暇", "連休", "有給", "休憩")


class Step(Struct, frozen=True, gc=False):
    """An element on the phrases from `first` to `last`, and the steps of the elements after it."""

    score: float
    first: int
    last: int
    value: SlotValue | None
    rest: "Step | None"


def view_for(cutters: tuple[SlotType, ...], forms: Sequence[WordForm], utterance: Utterance) -> View:
    spans = tuple(span for kind in cutters for span in kind.spans(utterance)) if cutters else ()
    return utterance.view(spans, utterance.misread(forms) if forms else ())


def ending_fits(element: Element, phrases: list[Phrase], index: int, is_last: bool) -> bool:
    phrase = phrases[index]
    if element.head in ("verb", "adjective") or element.claim:
        # ありませんか asks no more than ありますか does.
        asks_politely = phrase.question and phrase.word.tokens[0].lemma == "有る" and phrase.claim == claims.NEGATIVE
        wrong = claims.disagreement(element.claim, phrase.claim)
        if wrong == claims.POTENTIAL:  # The tokeniser reads one 切れる as a verb of its own, and another as "can cut".
            verb = phrase.word.tokens[-1]
            return to_katakana(verb.base) in element.keys and not any(key.endswith(verb.lemma) for key in element.keys)
        return (asks_politely and not element.claim) or not wrong
    may_be_idiom = phrase.word.text in _IN_IDIOMS_WITH_NAI and element.name and not phrase.ends_sentence
    if may_be_idiom and "無い" in phrases[index + 1].keys and phrases[index + 1].claim & claims.NEGATIVE:
        return False
    return not (is_denied(phrases, index) if is_last else phrase.claim & claims.NEGATIVE)


class Search:
    """The best way to lay one variant over the phrases, worked out from its last element backwards."""

    def __init__(self, variant: Variant, utterance: Utterance, question: bool | None = None) -> None:
        self.variant, self.utterance, self.question = variant, utterance, question
        is_plain = not (variant.cutters or variant.forms)
        self.view = utterance.plain_view if is_plain else view_for(variant.cutters, variant.forms, utterance)
        self.phrases = self.view.phrases

    def best(self) -> Step | None:
        steps: dict[int, Step] | None = None
        before_text = False
        for element in reversed(self.variant.elements):
            if element.type is TEXT:
                steps = self._text_steps(element, steps, is_first=element is self.variant.elements[0])
            else:
                rest, steps = steps, {}
                for index in self._candidates(element, rest):
                    if step := self._step(element, index, rest, before_text):
                        steps[index] = step
            if not steps:
                return None
            before_text = element.type is TEXT
        assert steps is not None
        best = None
        for step in steps.values():
            is_better = best is None or (step.score, best.first) > (best.score, step.first)
            if is_better and (not self.variant.at_start or self._is_start(step.first)):
                best = step
        return best

    def _candidates(self, element: Element, rest: dict[int, Step] | None) -> Sequence[int]:
        if rest is None and self.variant.at_end and not element.is_list:
            return [len(self.phrases) - 1] if self.phrases else []
        found = places(element, self.view, self.utterance)
        return found if rest is None or not found else leading_to(found, rest, self.phrases)

    def _is_start(self, index: int) -> bool:
        return index < 4 and all(_is_filler(phrase) for phrase in self.phrases[:index])

    def _step(self, element: Element, index: int, rest: dict[int, Step] | None, before_text: bool) -> Step | None:
        phrases, last = self.phrases, index
        value: SlotValue | None = None
        if element.keys:
            if not is_same_word(element, phrases[index], self.utterance):
                return None
        elif element.is_list:
            value, last = fill_list(element, phrases, index, self.utterance)
        else:
            value = fill(element, phrases[index], self.utterance)
        if not (element.keys or value) or not ending_fits(element, phrases, last, rest is None):
            return None
        score = confidence_of(value) / 2 + (last - index)
        if rest is None:
            return Step(score, index, last, value, None) if self._may_end(element, last) else None
        best = None
        for marked in {last, last_of_its_kind(phrases, last)}:
            for gain, following in self._continuations(element, marked, rest, before_text):
                total = score + gain + following.score - _GAP_COST * (marked - last)
                total += marked != last and phrases[last].particles == ("の",)  # The dish, rather than its size.
                if best is None or total > best.score:
                    best = Step(total, index, last, value, following)
        return best

    def _may_end(self, element: Element, index: int) -> bool:
        phrase, is_final = self.phrases[index], index == len(self.phrases) - 1
        if (self.variant.at_end and not is_final) or self.question not in (None, phrase.question):
            return False
        if element.is_remark:
            return phrase.ends_sentence or phrase.comma or phrase.end > phrase.word.end
        if not element.particles:
            return True
        # A particle that ends the pattern is all that tells the noun's role, so it may only be dropped at the very end.
        fit = particle_fit(element, phrase.particles, None)
        return fit == EXACT or (fit == LOOSE and is_final and element.particles != ("も",))

    def _continuations(
        self, element: Element, index: int, rest: dict[int, Step], adjacent_only: bool
    ) -> Iterator[tuple[float, Step]]:
        """The steps of the next element that may follow the phrase at `index`, each with what the link scores."""
        phrases = self.phrases
        phrase = phrases[index]
        reach = 0 if adjacent_only or phrase.ends_sentence else MAX_GAP
        for following in range(index + 1, index + reach + 2):
            if following in rest:
                fit = self.link_fit(element, index, rest[following])
                between = enumerate(phrases[index + 1 : following])
                if fit and all(may_stand_between(element, fit, other, not place) for place, other in between):
                    yield 2 * fit - _GAP_COST * (following - index - 1), rest[following]

    def link_fit(self, element: Element, index: int, following: Step | None) -> int:
        """How well the particles of the phrase at `index` serve for the element's."""
        phrase = self.phrases[index]
        if element.head != "noun":
            return particle_fit(element, phrase.particles, None) if element.particles else EXACT
        if phrase.role == "closing":
            return EXACT if element.has_copula or not element.particles or element.claim else 0
        steps = (step.last for step in walk(following) if step.last < len(self.phrases))
        predicate = next((self.phrases[last] for last in steps if self.phrases[last].is_predicate), None)
        fit = particle_fit(element, phrase.particles, predicate)
        is_moment = element.type is not None and element.type.name in _MOMENTS
        if is_moment and phrase.particles == ("で",) and element.particles == ("に",):
            return LOOSE  # 19時で予約
        if not fit and phrase.particles == ("の",) and index + 1 < len(self.phrases):
            modified = self.phrases[index + 1]
            if element.type is DATE:  # 明日の7時に
                return LOOSE if is_adverbial(modified) else 0
            is_action = modified.word.tokens[-1].pos3.startswith("サ変") and following and following.first == index + 1
            return LOOSE if is_action and element.particles == ("を",) else 0  # ホテルの予約
        takes_any_noun = type(element.type) is WordType
        if takes_any_noun and element.particles and fit == LOOSE and is_adverbial(phrase):
            # 昨日買った does not say what was bought, but 夏は好き says what is liked.
            word = phrase.word
            is_thing = word.lemma in _SEASONS or (word.category == "time" and word.lemma.endswith(_TIMES_OFF))
            return LOOSE if is_thing and predicate and predicate.head == "adjective" else 0
        return fit

    def _text_steps(self, element: Element, rest: dict[int, Step] | None, is_first: bool) -> dict[int, Step]:
        """A text slot runs up to the first place where the rest of the pattern matches, or to the end."""
        phrases, count = self.phrases, len(self.phrases)
        steps: dict[int, Step] = {}
        last, following = None, None
        if rest is None and not element.particles:
            if self.question is not None and self.question != self.utterance.is_question:
                return {}
            last = count - 1
            if self.utterance.analysis.text[phrases[-1].end if phrases else 0 :].strip(" \u3000\n。、!?！？"):
                steps[count] = Step(0, count, count, None, None)  # Only symbols, such as a URL.
        for index in reversed(range(count)):
            if rest is None:
                if last is None and element.particles and self._may_end(element, index):
                    last = index
            elif index + 1 in rest:
                wanted, found = element.particles, phrases[index].particles
                if not wanted or found[-len(wanted) :] == wanted or particle_fit(element, found, None):
                    last, following = index, rest[index + 1]
            if last is not None:
                steps[index] = Step(following.score if following else 0, index, last, None, following)
        return {0: steps[0]} if is_first and 0 in steps else {} if is_first else steps

    def text(self, element: Element, step: Step, before: Step | None) -> Slot | None:
        """The value of a text slot. It is cut only for the best match, to keep the search linear."""
        start, end = self.phrases[before.last].end if before else 0, len(self.utterance.analysis.text)
        if step.last < len(self.phrases):
            phrase = self.phrases[step.last]
            if element.has_copula and phrase.head == "noun":
                end = phrase.word.end
            elif element.particles and phrase.particles:
                end = phrase.end - len("".join(phrase.particles[-len(element.particles) :]))
            elif step.rest:
                end = self.phrases[step.rest.first].word.start
        return TEXT.between(start, end, self.utterance)


def walk(step: Step | None) -> Iterator[Step]:
    while step:
        yield step
        step = step.rest


def _is_filler(phrase: Phrase) -> bool:
    token = phrase.word.tokens[0]
    return token.pos2 == "フィラー" or token.lemma in ("あっ", "ああ", "えっ", "じゃあ")


def confidence_of(value: SlotValue | None) -> float:
    if isinstance(value, list):
        return min(slot.confidence for slot in value)
    return value.confidence if value else 1.0
