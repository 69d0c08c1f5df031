"""The features of a noun's own form: its head, its first part, its letters, and what word lists hint."""

import re
import unicodedata
from functools import cache, lru_cache
from itertools import accumulate

from msgspec import Struct

from dialog_nlu.lexicon.entries import Entry, shipped_entry, shipped_words
from dialog_nlu.lexicon.storage import Table
from dialog_nlu.lexicon.vectors import vectors
from dialog_nlu.model import Token
from dialog_nlu.text.normalize import to_katakana

VECTOR_ROLES = ("vector", "head", "last part", "first part", "kind of")

_LONGEST_PART = 14
_KATAKANA = re.compile("[ァ-ヺー・]+")
_HIRAGANA = re.compile("[ぁ-ゖ]")
_SCRIPTS = [
    (re.compile(f"[{letters}]+"), name)
    for letters, name in (("a-z", "a"), ("0-9", "0"), ("ァ-ヺー", "ア"), ("ぁ-ゖ", "あ"), ("一-鿿々", "漢"))
]
_UNSTRESSED = str.maketrans("ァィゥェォヂヅ", "アイウエオジズ", "ーッ・ -\u3099\u309a")


class Form(Struct, frozen=True, gc=False):
    features: list[str]
    head: Entry | None
    first: Entry | None
    is_listed: bool
    """Whether any word list or the vectors know the whole word."""


@cache
def hints() -> Table:
    """Features for a word from JUMAN's dictionaries and, under `~` and a `sound`, the labelled words that have it."""
    return Table("hints")


def sound(tokens: tuple[Token, ...]) -> str:
    """What stays the same across spellings and slips: ひえピタ and 冷えピタ, ベットタウン and ベッドタウン."""
    spoken = "".join(
        token.reading if token.reading and max(token.surface) > "ヿ" and not token.conjugation else token.surface
        for token in tokens
    )
    return unicodedata.normalize("NFD", to_katakana(spoken.lower())).translate(_UNSTRESSED)


def _noun(key: str) -> Entry | None:
    entry = shipped_entry(key)
    if entry is None and len(key) > 2 and _HIRAGANA.search(key):
        entry = shipped_entry(to_katakana(key))
    return entry if entry and entry.readings else None


def _is_plausible_part(part: str, at_token_edge: bool) -> bool:
    """Two katakana turn up in any long name by chance."""
    return len(part) >= 3 or (at_token_edge and not part.isascii()) or (len(part) == 2 and min(part) > "ヿ")


@lru_cache(maxsize=100)  # The word's concept is sought right after its category.
def known_parts(key: str, tokens: tuple[Token, ...]) -> tuple[Entry | None, Entry | None]:
    """Two lexicon words that make up the word, or else its longest known beginning and ending."""
    edges = set(accumulate(len(token.surface) for token in tokens))
    lengths = range(min(len(key) - 1, _LONGEST_PART), 0, -1)
    firsts = {
        n: entry for n in lengths if _is_plausible_part(key[:n], n in edges) and (entry := _noun(key[:n].strip()))
    }
    heads = {
        n: entry
        for n in lengths
        if _is_plausible_part(key[-n:], len(key) - n in edges) and (entry := _noun(key[-n:].strip()))
    }
    for length, whole_head in heads.items():
        if len(key) - length in firsts:  # クラシック|ロック, although クロック is longer.
            return firsts[len(key) - length], whole_head
    first, head = next(iter(firsts.values()), None), next(iter(heads.values()), None)
    if head and not first and len(key) - len(head.lemma) < 3 and _KATAKANA.fullmatch(key):
        return None, None  # Too little is left to be a word: モ|ルック.
    return first, head


def _list_features(key: str, tokens: tuple[Token, ...]) -> list[str]:
    hinted = hints().get(key)
    features = hinted.split("\t") if hinted else []
    for alike in (hints().get("~" + sound(tokens)) or "").split("\t"):
        entry = shipped_entry(alike) if alike and alike != key else None
        if entry:
            features.append(f"sounds like category:{entry.readings[0].category}")
    if len(key) > 1:
        longer = [
            entry.readings[0].category
            for word in shipped_words().keys_beginning(key, most=6)
            if word != key and (entry := _noun(word))
        ]
        commonest = sorted(dict.fromkeys(longer), key=longer.count, reverse=True)[:2]
        features += [f"begins words of category:{category}" for category in commonest]
    spelling = next(
        (word for word in (key, "".join(token.lemma for token in tokens)) if vectors().row(word) is not None), None
    )
    return [*features, f"vector:{spelling}"] if spelling else features


def read_form(surface: str, tokens: tuple[Token, ...], wordnet_categories: list[str]) -> Form:
    key = surface.lower()
    first, head = known_parts(key, tokens)
    features = _list_features(key, tokens) + [f"WordNet category:{category}" for category in wordnet_categories]
    is_listed = bool(features)
    script = key
    for letters, name in _SCRIPTS:
        script = letters.sub(name, script)
    last, place = tokens[-1], "last" if len(tokens) > 1 else "alone"
    first_category = first.readings[0].category if first else ""
    features += [f"script:{script[-3:]}", f"tag:{last.pos1} {last.pos2} {last.pos3} {place}"]
    features += [f"ending:{key[-length:]}" for length in (1, 2, 3, 4) if length < len(key)]
    features += [f"beginning:{key[:length]}" for length in (1, 2, 3) if length < len(key)]
    if len(tokens) > 1:
        features += [
            f"last part:{last.lemma}",
            f"tags:{tokens[0].pos2} {tokens[0].pos3} {last.pos2} {last.pos3} {script[-1]}",
        ]
        features.append(f"first category and last part:{first_category} {last.lemma}")
        inner = (_noun(token.surface.lower()) for token in tokens[-4:-1])
        features += [f"part category:{entry.readings[0].category}" for entry in inner if entry]
    if first:
        features += [
            f"first part:{first.lemma.lower()}",
            f"first category:{first_category} {'with' if head else 'without'} head",
        ]
    if head:
        head_category = head.readings[0].category
        features += [f"head:{head.lemma.lower()}", f"first and head category:{first_category} {head_category}"]
        features.append(f"head category:{head_category} {min(len(head.lemma), 3)} {head.source}")
        features.append(f"first category and head:{first_category} {head.lemma}")
        if first:
            features.append(f"first part and head kind:{first.lemma} {head_category}")
        features += [f"head may be:{reading.category}" for reading in head.readings[1:3]]
    parts = (("first", first), ("head", head))
    features += [
        f"{name} concept:{part.readings[0].concept}" for name, part in parts if part and part.readings[0].concept
    ]
    features += [f"letters:{letters}" for letters in trigrams(key[-_LONGEST_PART:])]
    features += [f"kanji:{letter}" for letter in key[-4:] if letter > "ヿ"]
    return Form(list(dict.fromkeys(features)), head, first, is_listed)


def trigrams(key: str) -> list[str]:
    return [key[start : start + 3] for start in range(len(key) - 2)]
