"""Why a pattern did not match, in plain words."""

from typing import NamedTuple

from dialog_nlu.dialogue.patterns import claims
from dialog_nlu.dialogue.patterns.filling import fill, is_same_word
from dialog_nlu.dialogue.patterns.matcher import exclusion, match, match_variant
from dialog_nlu.dialogue.patterns.pattern import Element, Pattern, Variant
from dialog_nlu.dialogue.patterns.phrases import Phrase
from dialog_nlu.dialogue.patterns.search import Search, Step, ending_fits
from dialog_nlu.dialogue.patterns.slot_types import WordType
from dialog_nlu.dialogue.patterns.utterance import Utterance
from dialog_nlu.dialogue.patterns.value_types import TEXT


class Miss(NamedTuple):
    reason: str
    nearness: float
    """From 0, when the utterance has nothing of the pattern, to nearly 1, when one detail is wrong."""


def explain(pattern: Pattern, utterance: Utterance) -> Miss | None:
    """The nearest miss among the pattern's variants, or None if it matches."""
    if match(pattern, utterance):
        return None
    return max((_miss(pattern, variant, utterance) for variant in pattern.variants), key=lambda miss: miss.nearness)


def _miss(pattern: Pattern, variant: Variant, utterance: Utterance) -> Miss:
    if match_variant(pattern, variant, utterance, None):
        if excluded := exclusion(pattern, utterance):
            return Miss(f"the pattern excludes 「{utterance.analysis.text[excluded.start : excluded.end]}」", 0.95)
        return Miss(f"the pattern takes only {'questions' if pattern.question else 'statements'}", 0.95)
    if match_variant(pattern, variant._replace(at_start=False, at_end=False), utterance, None):
        return Miss("the utterance has other words where the pattern's ^ or $ allows none", 0.9)
    if variant.symbols:
        return Miss(f"the utterance does not have {variant.symbols}", 0.0)
    search = Search(variant, utterance)
    checks = [_check(element, search, element is variant.elements[-1]) for element in variant.elements]
    nearness = 0.85 * sum(score for score, _ in checks) / len(checks)
    failed = [(not element.keys, check) for element, check in zip(variant.elements, checks, strict=True) if check[1]]
    return Miss(min(failed)[1][1] if failed else _misplaced(search), nearness)


def _written(phrase: Phrase, search: Search) -> str:
    return f"「{search.utterance.analysis.text[phrase.word.start : phrase.end]}」"


def _places(element: Element, search: Search) -> list[int]:
    test = is_same_word if element.keys else fill
    return [index for index, phrase in enumerate(search.phrases) if test(element, phrase, search.utterance)]


def _check(element: Element, search: Search, is_last: bool) -> tuple[float, str]:
    """How near the utterance comes to having this element anywhere, and what is wrong if it does not."""
    places = _places(element, search)
    if not places:
        return _absent(element, search)
    if element.type is TEXT or any(ending_fits(element, search.phrases, index, is_last) for index in places):
        return 1.0, ""
    phrase = search.phrases[places[0]]
    wrong = claims.disagreement(element.claim, phrase.claim)
    if not wrong or (element.head == "noun" and not element.claim):
        return 0.7, f"{_written(phrase, search)} is negated"
    name = claims.NAMES[wrong & -wrong]
    if phrase.claim & wrong & -wrong:
        return 0.7, f"{_written(phrase, search)} is {name}, and the pattern's 「{element.label}」 is not"
    return 0.7, f"the pattern's 「{element.label}」 is {name}, and {_written(phrase, search)} is not"


def _absent(element: Element, search: Search) -> tuple[float, str]:
    if element.sense and any(not element.keys.isdisjoint(phrase.keys) for phrase in search.phrases):
        return 0.7, f"「{element.label}」 is not used in the sense {element.sense.name}"
    if element.name is None:
        return 0.0, f"the utterance does not have 「{element.label}」"
    kind = element.type
    nouns = [phrase for phrase in search.phrases if phrase.word.pos == "noun"]
    if not isinstance(kind, WordType) or not nouns or element.suffix:
        return 0.0, f"nothing in the utterance fits {element.label}{element.suffix}"
    word = max(nouns, key=lambda noun: (noun.particles == element.particles, kind.probability(noun.word))).word
    chance = kind.probability(word)
    reading = f"it reads as {word.category}, and " if word.category and word.category != kind.name else ""
    return (
        0.2 + chance,
        f"「{word.text}」 does not fit {element.label}: {reading}{kind.name} is only {chance:.0%} likely",
    )


def _misplaced(search: Search) -> str:
    """Every element is there, so find the first that does not connect to the next."""
    elements, phrases = search.variant.elements, search.phrases
    for position in reversed(range(len(elements))):
        tail = search.variant._replace(elements=elements[position:], at_start=False, at_end=False)
        if Search(tail, search.utterance).best():
            continue
        element, rest = elements[position], elements[position + 1 :]
        following: Step | None = Search(tail._replace(elements=rest), search.utterance).best() if rest else None
        places = [index for index in _places(element, search) if following is None or index < following.first]
        if not places:
            return f"「{element.label}」 does not come before 「{rest[0].label}」"
        phrase = phrases[places[-1]]
        if following is None or not search.link_fit(element, places[-1], following):
            return f"{_written(phrase, search)} does not have the role that 「{''.join(element.particles)}」 marks"
        return f"{_written(phrase, search)} does not go with {_written(phrases[following.first], search)}"
    return "a text slot would be empty"
