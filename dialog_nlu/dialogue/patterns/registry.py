"""The slot types of one bot, by name."""

import re
from datetime import datetime
from difflib import get_close_matches

from dialog_nlu.analyzer import Analyzer
from dialog_nlu.dialogue.patterns.person_names import PERSON_NAME
from dialog_nlu.dialogue.patterns.slot import Slot
from dialog_nlu.dialogue.patterns.slot_types import (
    CategoryType,
    ClosedType,
    ConceptType,
    EitherType,
    SlotType,
    WordType,
)
from dialog_nlu.dialogue.patterns.utterance import Utterance
from dialog_nlu.dialogue.patterns.value_types import (
    DATE,
    DURATION,
    NUMBER,
    TEXT,
    TIME,
    DateTimeType,
    NumberType,
    RegexType,
)
from dialog_nlu.errors import InputError
from dialog_nlu.lexicon.categories import builtin_category, categories
from dialog_nlu.lexicon.concepts import category_of, concept
from dialog_nlu.lexicon.entries import shipped_entry
from dialog_nlu.text.normalize import lookup_key
from dialog_nlu.text.numbers import CURRENCIES, counter_at

SYNSET = re.compile(r"[0-9]{8}-[nvar]")
_MONEY = NumberType("money", CURRENCIES, bare=False)
VALUE_TYPES: dict[str, SlotType] = {
    kind.name: kind for kind in (NUMBER, _MONEY, DATE, TIME, DateTimeType(), DURATION, PERSON_NAME, TEXT)
}
_JAPANESE_NAMES = {
    "名詞": "noun",
    "数": "number",
    "数値": "number",
    "金額": "money",
    "日付": "date",
    "時刻": "time",
    "日時": "datetime",
    "期間": "duration",
    "氏名": "person_name",
    "テキスト": "text",
}
# What people count under these words, and WordNet files elsewhere.
_SWEETS = "07596684 07609840 07628870 07601999 07643981"  # confection, dessert, cake, chocolate, gelatin
_IN_EVERYDAY_USE = {
    # flower, wildflower, bulbous plant, rose, hydrangea, cherry, dandelion, morning glory
    "花": "11669921 11672400 13134302 12620196 12788201 12641413 12024176 12826516",
    **dict.fromkeys(("菓子", "お菓子"), f"{_SWEETS} 07681926 07712382"),  # cracker, snack food
    **dict.fromkeys(("デザート", "スイーツ"), _SWEETS),
    "麺": "07863374 07698915",  # pasta
    "魚": "07775905",  # saltwater fish
    "虫": "01769347",  # arachnid
    "家族": "10235549",  # relative
    "家電": "03528263 03278248",  # home appliance, electronic equipment
    "店": "03748162",  # mercantile establishment
    "都市": "08524735",  # city
}
_ISO_DURATION = re.compile(r"P(?=.)(?:[0-9]{1,6}[YMWD]){0,4}(?:T(?:[0-9]{1,6}[HMS]){1,3})?")


class SlotTypes:
    """Declare a bot's own categories and regexes first, and compile its patterns after."""

    def __init__(self, analyzer: Analyzer) -> None:
        self.analyzer = analyzer
        self._lexicon = analyzer.segmenter.lexicon
        self._kinds: dict[str, str | None] = {}
        self._own: dict[str, SlotType] = {}
        self._resolved: dict[str, SlotType] = {}

    def add_category(self, name: str, *, closed: bool = False, like: str | None = None) -> None:
        """Declare a category, here and to the analyser. `like` is the built-in category that it is a kind of."""
        self._check_new(name)
        self.analyzer.add_category(name, like, closed=closed)
        self._kinds[name] = builtin_category(like) if like else None
        kind = ClosedType(name, self._lexicon) if closed else CategoryType(name, self._lexicon, self._kinds)
        self._own[lookup_key(name)] = kind
        self._resolved.clear()

    def add_regex(self, name: str, regex: str) -> None:
        self._check_new(name)
        self._own[lookup_key(name)] = RegexType(name, regex)
        self._resolved.clear()

    def _check_new(self, name: str) -> None:
        key = lookup_key(name)
        if key in self._own or key in VALUE_TYPES or key == "noun" or builtin_category(name):
            raise InputError(f"{name} is already a slot type: choose another name")
        if not re.fullmatch(r"[\w-]+", key):
            raise InputError(f"{name!r} cannot name a slot type: use letters, digits, _ and -")

    def __getitem__(self, name: str) -> SlotType:
        key = lookup_key(name)
        if key not in self._resolved:
            self._resolved[key] = self._resolve(key)
        return self._resolved[key]

    def counted(self, unit: str) -> SlotType:
        """Numbers that have this counter."""
        return self._resolved.setdefault(f" {unit}", NumberType(units=frozenset((unit,)), bare=False))

    def _resolve(self, key: str) -> SlotType:
        if "|" in key:
            parts = [self[part] for part in key.split("|")]
            if TEXT in parts:
                raise InputError(f"text takes anything, so {key} is the same as text: write text alone")
            return EitherType(parts)
        if key in self._own:
            return self._own[key]
        if key in _JAPANESE_NAMES:
            return self[_JAPANESE_NAMES[key]]
        if key in VALUE_TYPES:
            return VALUE_TYPES[key]
        if key == "noun":
            return WordType(key, self._lexicon)
        if key.startswith("number:"):
            written = key.removeprefix("number:").strip()
            counter = counter_at(written)
            if counter is None or counter[1] != len(written):
                raise InputError(f"{written!r} is not a known counter: write one such as number:人, or number alone")
            return NumberType(units=frozenset((counter[0],)))
        if category := builtin_category(key):
            if key != category and category not in VALUE_TYPES:
                return self[category]
            kind = CategoryType(category, self._lexicon, self._kinds)
            kind.name = key  # 時 keeps its name, as `time` is the clock.
            return kind
        if synsets := _synsets(key):
            return ConceptType(key, self._lexicon, synsets)
        raise InputError(self._unknown(key))

    def _unknown(self, key: str) -> str:
        built_in = [name for category in categories().values() for name in (category.id, category.japanese)]
        close = get_close_matches(key, [*self._own, *VALUE_TYPES, *built_in], n=1)
        if close:
            return f"{key!r} is not a slot type: did you mean {close[0]}?"
        return (
            f"{key!r} is not a slot type: use a category such as food, a WordNet noun such as 果物, "
            f"one of {', '.join(VALUE_TYPES)}, or a category or regex that the bot declares"
        )

    def validate(self, text: str, slot_type: SlotType, now: datetime) -> Slot | None:
        """The value, if the whole of `text` is one value of the type, as when a button's payload sets a slot."""
        text = text.strip()
        if slot_type.name == "duration" and _ISO_DURATION.fullmatch(text):
            return Slot(text, text, "duration", 0, len(text), "time")
        whole = [(0, len(text))] if isinstance(slot_type, WordType) and text else []
        utterance = Utterance(self.analyzer.analyze(text, nouns=whole), now, expected=slot_type)
        slots = slot_type.find(utterance)
        is_whole = len(slots) == 1 and (slots[0].text == text or slot_type.name == "text")
        return slots[0] if is_whole else None


def _synsets(key: str) -> frozenset[str]:
    """The synsets that a noun names."""
    if SYNSET.fullmatch(key):
        return frozenset((key,)) if concept(key) else frozenset()
    return _wordnet_synsets(key).union(f"{offset}-n" for offset in _IN_EVERYDAY_USE.get(key, "").split())


def _wordnet_synsets(key: str) -> frozenset[str]:
    """Those outside the noun's usual categories are WordNet's noise (犬 as a spy)."""
    entry = None if key.isascii() else shipped_entry(key)
    if entry is None:
        return frozenset()
    nouns = [sense for sense in entry.senses if sense.endswith("-n")]
    usual = {reading.category for reading in entry.readings}
    synsets = frozenset([sense for sense in nouns if category_of(sense) in usual] or nouns)
    return synsets | _synsets(key[:-1]) if key.endswith("類") else synsets  # WordNet files 麺類 apart from 麺.
