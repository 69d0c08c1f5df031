"""Values whose meaning depends on the one that they replace: 「1人増えます」, 「7時半にして」."""

import re

from dialog_nlu.dialogue.patterns import Slot
from dialog_nlu.text.normalize import lookup_key

_BEFORE_NOON = re.compile(r"(.*T|)(0[1-9]|1[01])(:.*)")
_SAYS_MORNING = re.compile(r"午前|ごぜん|朝|あさ(?!って)|深夜|夜中|am|a\.m|(?<![\d:])0\d[:時]")
_HOUR = re.compile(r"(\d\d):\d\d$")
_MORE = re.compile("様?(?:分|ほど|だけ|を|も)?(?:増[えや]|ふ[えや]|追加|プラス|多く)")
_FEWER = re.compile("様?(?:分|ほど|だけ|を)?(?:減|へ[らりっる]|少なく)")


def afternoon_reading(slot: Slot) -> Slot | None:
    """The time twelve hours on, if the user's words leave that open."""
    found = _BEFORE_NOON.fullmatch(str(slot.value)) if slot.type in ("time", "datetime") else None
    if not found or _SAYS_MORNING.search(lookup_key(slot.text)):
        return None
    return slot._replace(value=f"{found[1]}{int(found[2]) + 12}{found[3]}")


def adds(word: Slot, text: str) -> bool:
    """Whether a word is to join a list, and not to replace it."""
    return text.startswith("も", word.end) or _MORE.match(text, word.end) is not None


def relative_to(old: Slot, new: Slot, text: str) -> Slot:
    """What `new`, found in `text`, means as a change of `old`."""
    if not isinstance(old.value, str) and not isinstance(new.value, str):
        if _MORE.match(text, new.end) or text.endswith(("もう", "プラス"), 0, new.start):
            return new._replace(value=old.value + new.value)
        if _FEWER.match(text, new.end):
            return new._replace(value=old.value - new.value)
    if later := afternoon_reading(new):
        return min(new, later, key=lambda reading: abs(_hour(reading) - _hour(old)))
    return new


def _hour(slot: Slot) -> int:
    found = _HOUR.search(str(slot.value))
    return int(found[1]) if found else 0
