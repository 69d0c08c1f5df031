"""Compiling the shipped examples into an index."""

from collections import defaultdict
from itertools import accumulate, chain, pairwise

import numpy as np

from dialog_nlu.build.dialogues import example_mentions
from dialog_nlu.build.sources import Sources
from dialog_nlu.lexicon.features import ABSENT, save_features
from dialog_nlu.lexicon.storage import save_array, save_table
from dialog_nlu.unknown.decision import columns
from dialog_nlu.unknown.examples import profile, squared_weight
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
    features = list(postings)
    weights = [squared_weight(feature, len(postings[feature]), len(lines)) for feature in features]
    squares = np.zeros(len(lines), np.float32)
    for feature, weight in zip(features, weights, strict=True):
        squares[postings[feature]] += weight
    places = save_features("example", features)
    ordered = [postings[features[place]] for place in places]
    bounds = np.array(list(pairwise(accumulate(map(len, ordered), initial=0))), np.uint32)
    save_array("example-bounds", np.insert(bounds, ABSENT, 0, axis=0))
    save_array("example-weights", np.insert(np.array(weights, np.float32)[places], ABSENT, 0))
    save_array("example-postings", np.array(list(chain.from_iterable(ordered)), np.min_scalar_type(len(lines))))
    save_array("example-norms", np.sqrt(squares))
    save_array("example-profiles", np.array(profiles, np.float32).T)
    save_array("example-categories", np.array(categories, np.uint8))
    save_table("example-lines", lines)
