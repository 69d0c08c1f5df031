"""Compiling the decision lists that choose between a known word's categories."""

from collections import Counter, defaultdict

from dialog_nlu.build.sources import Sources, read_tsv
from dialog_nlu.lexicon.entries import Lexicon
from dialog_nlu.lexicon.storage import save_table
from dialog_nlu.text.normalize import lookup_key
from dialog_nlu.words.segment import CONTENT
from dialog_nlu.words.segmenter import Segmenter

_COMMON_CUE = 0.01
"""A word in the sentences of more than this share of all meanings (好き, 見る) tells none of them apart."""


def build_category_cues(sources: Sources) -> None:
    segmenter = Segmenter(Lexicon())

    def content_keys(text: str) -> list[str]:
        return [word.key for word in segmenter.segment(text).words if word.pos in CONTENT]

    rows = list(read_tsv(sources.resources / "ambiguous.tsv"))
    in_sentences = [content_keys(sentences.replace("/", "。")) for *_, sentences in rows]
    spread = Counter(key for keys in in_sentences for key in set(keys))
    lists: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for (word, category, _, cues, _), keys in zip(rows, in_sentences, strict=True):
        entry = segmenter.lexicon.get(lookup_key(word))
        if entry:
            listed = [key for cue in cues.split() for key in content_keys(cue)[:1]]
            lists[entry.lemma][category].update(listed, (key for key in keys if spread[key] < _COMMON_CUE * len(rows)))
    records = {}
    for lemma, cues_of in lists.items():
        claims = Counter(cue for cues in cues_of.values() for cue in cues)
        groups = (
            "|".join([category, *sorted(cue for cue in cues if claims[cue] == 1)]) for category, cues in cues_of.items()
        )
        records[lemma] = "\t".join(groups)
    save_table("category-cues", records)
