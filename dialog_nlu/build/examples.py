"""Compiling the shipped examples into an index."""

from collections import defaultdict
from itertools import accumulate, chain

import numpy as np

from dialog_nlu.build.dialogues import example_mentions
from dialog_nlu.build.sources import Sources
from dialog_nlu.lexicon.features import save_features
from dialog_nlu.lexicon.storage import save_array, save_table
from dialog_nlu.unknown.decision import columns
from dialog_nlu.unknown.examples import emphasis, profile, rarity
from dialog_nlu.unknown.mixture import read_context


def build_examples(sources: Sources) -> None:
    lines, profiles, categories = {}, [], []
    postings = defaultdict(list)
    for number, (example, category, mention) in enumerate(example_mentions(sources)):
        context = read_context(*mention)
        lines[str(number)] = f"{mention.word.surface}\t{example}"
        profiles.append(profile(context.scores))
        categories.append(columns()[category])
        for feature in context.compared:
            postings[feature].append(number)
    squares = np.zeros(len(lines), np.float32)
    for feature, numbers in postings.items():
        squares[numbers] += (emphasis(feature) * rarity(len(numbers), len(lines))) ** 2
    lists = list(postings.values())
    ordered = [lists[place] for place in save_features("example", list(postings))]
    save_array("example-offsets", np.array([0, *accumulate(map(len, ordered))], np.uint32))
    save_array("example-postings", np.array(list(chain.from_iterable(ordered)), np.min_scalar_type(len(lines))))
    save_array("example-norms", np.sqrt(squares))
    save_array("example-profiles", np.array(profiles, np.float32).T)
    save_array("example-categories", np.array(categories, np.uint8))
    save_table("example-lines", lines)
