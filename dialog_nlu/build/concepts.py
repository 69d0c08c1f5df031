"""Compiling the concept that each word ending suggests."""

from collections import Counter, defaultdict

from dialog_nlu.build.sources import Sources
from dialog_nlu.lexicon.concepts import ancestors, category_of
from dialog_nlu.lexicon.entries import Entry, shipped_words
from dialog_nlu.lexicon.storage import save_table
from dialog_nlu.unknown.concepts import LONGEST_ENDING

_LEAST_WORDS = 3
_MAJORITY = 0.45


def build_ending_concepts(sources: Sources) -> None:
    concepts = defaultdict(list)
    for key, record in shipped_words().items():
        for reading in Entry.from_record(key, record).readings:
            if reading.concept:
                for length in range(1, min(len(key) - 1, LONGEST_ENDING) + 1):
                    concepts[reading.category, key[len(key) - length :]].append(reading.concept)
    records = {}
    for (category, ending), found in concepts.items():
        if len(found) >= _LEAST_WORDS:
            covering = Counter(ancestor for concept in found for ancestor in ancestors(concept))
            common = [
                synset
                for synset, count in covering.items()
                if count > _MAJORITY * len(found) and category_of(synset) == category
            ]
            if common:
                records[f"{category} {ending}"] = max(common, key=lambda synset: (len(ancestors(synset)), synset))
    save_table("ending-concepts", records)
