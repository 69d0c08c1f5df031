"""Values whose meaning depends on another: 「1人増えます」, 「7時半にして」, 「大人2人と子供1人」."""

import re
from contextlib import suppress
from datetime import date, datetime, timedelta

from msgspec.structs import replace

from dialog_nlu.dialogue.patterns import Slot, Utterance
from dialog_nlu.dialogue.patterns.value_types import DURATION, TIME
from dialog_nlu.dialogue.values import day_of
from dialog_nlu.text.normalize import lookup_key

_BEFORE_NOON = re.compile(r"(.*T|)(0[1-9]|1[01])(:.*)")
_SAYS_MORNING = re.compile(r"午前|ごぜん|朝|あさ(?!って)|深夜|夜中|am|a\.m|(?<![\d:])0\d[:時]")
_HOUR = re.compile(r"(\d\d):\d\d$")
_MORE = re.compile("様?(?:分|ほど|だけ|を|も)?(?:増[えや]|ふ[えや]|追加|プラス|多く)")
_FEWER = re.compile("様?(?:分|ほど|だけ|を)?(?:減|へ[らりっる]|少なく|キャンセル|が?[来こ行]ら?[れけ]なく)")
_SHIFT = re.compile(
    "(?:ほど|だけ|[くぐ]らい)?(?:(?P<later>遅[らくれ]|おく[られ]|後ろ|延[ば期])|(?P<earlier>早[めく]|はやめ|前倒し)|ずら)"
)
_SPAN = re.compile(r"P(?:(\d{1,2})W)?(?:(\d{1,3})D)?(?:T(?:(\d{1,2})H)?(?:(\d{1,3})M)?)?")
_SOME_OF_THEM = re.compile("様?(?:い[まる]|おり|含)")
_ADULTS = ("大人", "おとな")
_WHOLE_THINGS = frozenset("人 個 枚 本 台 冊 件 匹 席 泊 部屋 室".split())
_NEXT_TO = re.compile(
    "(?:(?P<day>翌日|次の日)|(?P<eve>前日|前の日)|(?P<week>翌週|次の週))(?=に(?:して|変|し[たま])|で|$)"
)
_STEPS = {"day": 1, "eve": -1, "week": 7}
BARE_DAY = re.compile(r"(?P<weekday>[月火水木金土日]曜日?|週末)|[\d一二三四五六七八九十]+(?:日(?![後前])|$)")
"""A day without its week or month."""
_OR = re.compile("様?(?:か|または|もしくは|or)[、 ]?")
_AND = re.compile("(?:様?(?:と|や|とか)、?.{0,12}|.{0,12}(?:と|や|とか)、?)")
_RANGE = re.compile("[、,〜～~-]|から")
_KIND_OF_GUEST = re.compile(
    "(?:大人|おとな|子供|子ども|こども|お子様|[幼乳]児|赤ちゃん|[小中高]学?校?生|男性?|女性?)[がは ]?$"
)


def afternoon_reading(slot: Slot) -> Slot | None:
    """The time twelve hours on, if the user's words leave that open."""
    found = _BEFORE_NOON.fullmatch(str(slot.value)) if slot.type in ("time", "datetime") else None
    if not found or _SAYS_MORNING.search(lookup_key(slot.text)):
        return None
    return replace(slot, value=f"{found[1]}{int(found[2]) + 12}{found[3]}")


def adds(word: Slot, text: str) -> bool:
    """Whether a word is to join a list, and not to replace it."""
    return text.startswith("も", word.end) or _MORE.match(text, word.end) is not None


def on_day(day: date | str, value: Slot) -> Slot:
    """The date, or the date and time, moved to another day."""
    return replace(value, value=f"{day}{str(value.value)[10:]}")


def revised(old: Slot, new: Slot, utterance: Utterance) -> Slot:
    """What `new`, found in the utterance, means as a change of `old`."""
    text = utterance.analysis.text
    if is_bare_time(new, utterance):  # After 明日の10時, 14時 is tomorrow too.
        new = on_day(str(old.value)[:10], new)
    if near := _near_date(old, new, text):
        return near
    if not isinstance(old.value, str) and not isinstance(new.value, str):
        if _MORE.match(text, new.end) or text.endswith(("もう", "あと", "プラス"), 0, new.start):
            return replace(new, value=old.value + new.value)
        if _FEWER.match(text, new.end):
            return replace(new, value=old.value - new.value)
    if not _SHIFT.match(text, new.end) and (later := afternoon_reading(new)):
        return min(new, later, key=lambda reading: abs(_hour(reading) - _hour(old)))
    return new


def whole_values(found: list[Slot], text: str, *, is_filled: bool) -> list[Slot]:
    """The 1日 of 「1日遅らせて」 is no date, and the 1人 of 「子供が1人います」 is not the whole party."""
    whole = [value for value in found if not _is_a_part(value, text)]
    if is_filled:
        return [value for value in whole if not (value.type in ("date", "time") and _SHIFT.match(text, value.end))]
    return whole or [value for value in found if not text.startswith(("連れ", "を連れ"), value.end)]


def _is_a_part(count: Slot, text: str) -> bool:
    if count.unit != "人" or changes_count(count, text):
        return False
    kind = _kind_of_guest(count, text)
    is_some = kind is not None and (kind not in _ADULTS or _SOME_OF_THEM.match(text, count.end) is not None)
    return is_some or text.endswith("うち", 0, count.start)


def changes_count(found: Slot, text: str) -> bool:
    return found.unit is not None and bool(_MORE.match(text, found.end) or _FEWER.match(text, found.end))


def is_countable(found: Slot) -> bool:
    """There are no 2.5人."""
    return not (found.unit in _WHOLE_THINGS and isinstance(found.value, float) and found.value % 1)


def shifted(old: Slot, utterance: Utterance) -> Slot | None:
    """The date or time that 「30分遅らせて」 or 「1日早めて」 makes of `old`."""
    text = utterance.analysis.text
    if old.type not in ("date", "time"):
        return None
    if old.type == "date" and (named := _NEXT_TO.search(text)) and (day := day_of(old.value)) and day.year < 9000:
        moved_to = (day + timedelta(_STEPS[str(named.lastgroup)])).isoformat()
        return replace(old, text=named[0], value=moved_to, start=named.start(), end=named.end())
    if not _SHIFT.search(text):
        return None
    for span in DURATION.find(utterance):
        shift, parts = _SHIFT.match(text, span.end), _SPAN.fullmatch(str(span.value))
        if shift and shift.lastgroup and parts:
            weeks, days, hours, minutes = (int(part or 0) * (1 if shift["later"] else -1) for part in parts.groups())
            value = None
            if old.type == "time" and not (weeks or days):
                clock = datetime.strptime(str(old.value), "%H:%M")
                moved = clock + timedelta(hours=hours, minutes=minutes)
                value = f"{moved:%H:%M}" if moved.date() == clock.date() else None
            elif (day := day_of(old.value)) and day.year in range(100, 9000) and not (hours or minutes):
                value = (day + timedelta(weeks=weeks, days=days)).isoformat()
            if value:
                return replace(span, value=value, type=old.type)
    return None


def _near_date(old: Slot, new: Slot, text: str) -> Slot | None:
    """After 来週の火曜, a bare 水曜 is in that week; after 2月3日, a bare 4日 is in that month."""
    before, soonest = day_of(old.value), day_of(new.value)
    if not (before and soonest and old.type == new.type == "date") or _SHIFT.match(text, new.end):
        return None
    day = soonest
    bare = BARE_DAY.fullmatch(new.text)
    if bare and bare["weekday"]:
        day = before + timedelta(soonest.weekday() - before.weekday())
    elif bare:
        with suppress(ValueError):
            day = before.replace(day=soonest.day)
    return replace(new, value=max(day, soonest).isoformat())


def is_bare_time(new: Slot, utterance: Utterance) -> bool:
    """Whether a date and time was given without its date."""
    is_time = new.type == "datetime" and (new.start, new.end) in TIME.spans(utterance)
    return is_time and not new.text.endswith(("後", "前"))


def is_undecided(first: Slot, others: list[Slot], text: str) -> bool:
    """「明日か明後日」, 「3、4人」 and 「寿司と天ぷら」 give no one value."""
    if not others or others[0].value == first.value or not (between := text[first.end : others[0].start]):
        return False
    is_open_number = not isinstance(first.value, str) and not first.unit
    return bool(_OR.fullmatch(between) or _AND.fullmatch(between) or (is_open_number and _RANGE.fullmatch(between)))


def party_total(counts: list[Slot], text: str) -> list[Slot] | None:
    """「大人2人と子供1人」 is three people."""
    if len(counts) < 2 or "うち" in text[counts[0].end :]:
        return None
    kinds = {_kind_of_guest(count, text) for count in counts}
    if None in kinds or len(kinds) < len(counts):
        return None
    start, end = counts[0].start, counts[-1].end
    return [replace(counts[0], text=text[start:end], value=sum(int(n.value) for n in counts), end=end)]


def _kind_of_guest(count: Slot, text: str) -> str | None:
    found = _KIND_OF_GUEST.search(text, max(0, count.start - 5), count.start) if count.unit == "人" else None
    return found[0].rstrip("がは ") if found else None


def _hour(slot: Slot) -> int:
    found = _HOUR.search(str(slot.value))
    return int(found[1]) if found else 0
