"""Compiling what word lists say about words that the lexicon lacks."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from dialog_nlu.build.labels import read_labels
from dialog_nlu.build.sources import Sources, existing
from dialog_nlu.lexicon.entries import shipped_entry
from dialog_nlu.lexicon.storage import save_table
from dialog_nlu.text.normalize import lookup_key
from dialog_nlu.text.tokenizer import tokenize
from dialog_nlu.unknown.form import sound

_HEADWORDS = re.compile(r"\(見出し語 (.*?)\)\(意味情報 \"(.*?)\"")
_ALIKE_KEPT = 3


def _juman_nouns(path: Path) -> Iterator[tuple[str, dict[str, str]]]:
    """Each spelling of each noun, with its `name:value` notes."""
    for line in existing(path).read_text(encoding="utf-8").splitlines():
        found = _HEADWORDS.search(line) if line.startswith("(名詞") else None
        if found:
            notes = {name: value for name, _, value in (note.partition(":") for note in found[2].split())}
            for spelling in re.sub(r" [0-9.]+\)|\(", " ", found[1]).split():
                yield lookup_key(spelling), notes


def _kind_features(hypernym: str) -> list[str]:
    """From the phrase that says what a Wikipedia title is, such as フォークデュオ."""
    key = lookup_key(hypernym.split("/")[0])
    for start in range(len(key)):
        entry = shipped_entry(key[start:])
        if entry and entry.readings:
            return [f"kind of:{key[start:]}", f"kind of category:{entry.readings[0].category}"]
    return []


def build_hints(sources: Sources) -> None:
    hints: dict[str, list[str]] = defaultdict(list)
    for name in ("ContentW.dic", "Noun.koyuu.dic"):
        for word, notes in _juman_nouns(sources.juman / "dic" / name):
            for note in ("カテゴリ", "ドメイン"):
                hints[word] += [f"JUMAN:{value}" for value in notes.get(note, "").split(";") if value]
            hints[word] += [f"JUMAN:{note}" for note in ("人名", "地名", "組織名") if note in notes]
    titles = list(_juman_nouns(sources.juman / "wikipediadic" / "Wikipedia.dic"))
    kinds = {word: _kind_features(notes["Wikipedia上位語"]) for word, notes in titles if "Wikipedia上位語" in notes}
    for word, notes in titles:
        target = lookup_key(notes.get("Wikipediaリダイレクト", ""))
        entry = shipped_entry(target) if target != word else None
        if entry and entry.readings:
            hints[word].append(f"other name of category:{entry.readings[0].category}")
        hints[word] += kinds.get(word) or kinds.get(target, [])
    for key, label in read_labels(sources.resources).items():
        spoken = sound(tuple(tokenize(label.word)))
        if label.categories and len(spoken) > 2 and len(hints["~" + spoken]) < _ALIKE_KEPT:
            hints["~" + spoken].append(key)
    save_table(
        "hints", {word: "\t".join(dict.fromkeys(features)) for word, features in hints.items() if word and features}
    )
