"""The pattern language, as docs/patterns.md describes it.

    types = SlotTypes(analyzer)                       # one for each bot
    types.add_category("menu", closed=False)          # its words go to the analyser, with Analyzer.add_word
    types.add_regex("order_id", r"[A-Z]-\\d{4}")
    pattern = compile_pattern("{dish:food}を食べた", types)     # InputError names the fix
    index = PatternIndex[Rule]()
    index.add(pattern, rule)

    utterance = Utterance(analyzer.analyze(text), now, expected=types["food"], mentioned=earlier)
    for rule, match in index.matches(utterance):      # in the order in which they were added
        match.slots, match.elements, match.fit
    types["date"].find(utterance)                     # every value of a type, for forms and bare answers
    types.validate("明日", types["date"], now)        # a whole string as one value, or None
    explain(pattern, utterance)                       # Miss(reason, nearness), or None if it matches
    earlier = utterance.mentions()                    # slots to keep, for それ and そこ in later turns

Everything can be shared between threads once it is built, except an Utterance, which belongs to one turn.
"""

from dialog_nlu.dialogue.patterns.compiler import compile_pattern
from dialog_nlu.dialogue.patterns.explanation import Miss, explain
from dialog_nlu.dialogue.patterns.index import PatternIndex
from dialog_nlu.dialogue.patterns.matcher import Match, match
from dialog_nlu.dialogue.patterns.pattern import Pattern
from dialog_nlu.dialogue.patterns.registry import SlotTypes
from dialog_nlu.dialogue.patterns.slot import Slot, SlotValue, slots_from_dict, slots_to_dict
from dialog_nlu.dialogue.patterns.slot_types import SlotType
from dialog_nlu.dialogue.patterns.utterance import Utterance

__all__ = [
    "Match",
    "Miss",
    "Pattern",
    "PatternIndex",
    "Slot",
    "SlotType",
    "SlotTypes",
    "SlotValue",
    "Utterance",
    "compile_pattern",
    "explain",
    "match",
    "slots_from_dict",
    "slots_to_dict",
]
