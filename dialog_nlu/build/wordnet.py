"""Reading WordNet 3.0 and Japanese WordNet from NLTK's data."""

import warnings
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import Any

from dialog_nlu.build.sources import existing
from dialog_nlu.text.normalize import normalize


@cache
def english_wordnet(nltk_data: Path) -> Any:
    """NLTK's reader. The default one wants omw-2.0, so it is made here."""
    import nltk
    from nltk.corpus.reader.wordnet import WordNetCorpusReader

    nltk.data.path.insert(0, str(nltk_data))
    with warnings.catch_warnings(action="ignore"):  # It warns that it was given no multilingual data.
        return WordNetCorpusReader(str(existing(nltk_data / "corpora" / "wordnet")), None)


def synset_id(synset: Any) -> str:
    return f"{synset.offset():08}-{'a' if synset.pos() == 's' else synset.pos()}"


def table_rows(table: str, kind: str) -> list[tuple[str, str]]:
    """The (synset, text) rows of one kind, such as jpn:def, in a table of the Open Multilingual Wordnet."""
    rows = (line.split("\t") for line in table.splitlines())
    return [(row[0], row[-1].strip()) for row in rows if row[1:2] == [kind]]


def japanese_rows(nltk_data: Path, kind: str, language: str = "jpn") -> list[tuple[str, str]]:
    """Japanese WordNet's (synset, text) rows of one kind: lemma, def or exe. The last two are in `eng` too."""
    table = existing(nltk_data / "corpora" / "omw-1.4" / "jpn" / "wn-data-jpn.tab")
    return table_rows(table.read_text(encoding="utf-8"), f"{language}:{kind}")


def japanese_words(nltk_data: Path) -> dict[str, list[str]]:
    """Each word's synsets. The verb 呼吸+する is filed under 呼吸, which is the word that the tokeniser finds."""
    words: dict[str, list[str]] = defaultdict(list)
    for synset, lemma in japanese_rows(nltk_data, "lemma"):
        word = normalize(lemma.removesuffix("+する").replace("_", " ")).text
        if synset not in words[word]:
            words[word].append(synset)
    return words
