"""The build's steps for senses: training the model and writing its files."""

import re
import zlib
from collections import Counter, defaultdict
from itertools import chain, groupby
from typing import Any

import numpy as np
import orjson

from dialog_nlu.build.senses.corpus import Corpus, read_corpus
from dialog_nlu.build.sources import Sources, read_tsv
from dialog_nlu.build.wordnet import english_wordnet, synset_id
from dialog_nlu.lexicon.storage import save_array, save_json, save_keys, save_table
from dialog_nlu.senses.decision_list import DecisionList
from dialog_nlu.senses.shipped import RAW_DEFLATE
from dialog_nlu.senses.shipped_rules import STEPS
from dialog_nlu.text.normalize import lookup_key

_PRESET_PIECES = 800


def _grouped(ordered: DecisionList) -> list[Any]:
    """Each run of rules with one sense and likelihood."""
    runs = groupby(ordered.rules, key=lambda rule: (rule.sense, round(rule.likelihood, 2)))
    return [(*key, [rule.evidence for rule in rules]) for key, rules in runs]


def _save_lists(lists: dict[str, DecisionList]) -> None:
    words = sorted(lists)
    texts = [orjson.dumps(_grouped(lists[words[place]])) for place in save_keys("sense-list-words", words)]
    # Most lists are too short to compress alone, so all start from the commonest evidence.
    counts = Counter(piece for text in texts for piece in re.findall(rb'"[^"]+"', text))
    common = b",".join(piece for piece, _ in reversed(counts.most_common(_PRESET_PIECES)))
    packers = (zlib.compressobj(9, wbits=RAW_DEFLATE, zdict=common) for _ in texts)
    packed = [packer.compress(text) + packer.flush() for packer, text in zip(packers, texts, strict=True)]
    save_array("sense-list-preset", np.frombuffer(common, np.uint8))
    save_array("sense-list-bounds", np.cumsum([0, *map(len, packed)], dtype=np.uint32))
    save_array("sense-lists", np.frombuffer(b"".join(packed), np.uint8))


def _save_rules(rules: dict[str, dict[str, float]], files: list[str]) -> None:
    """The files speak of much the same evidence, so that is numbered first, and their weights make a table."""
    names = sorted(rules.keys() - files)
    classes = [rules[names[place]] for place in save_keys("sense-classes", names)]
    shared = sorted({piece for file in files for piece in rules[file]})
    numbers = {piece: number for number, piece in enumerate(dict.fromkeys(chain(shared, *classes)))}
    save_json("sense-evidence", list(numbers))
    table = [[round(STEPS * rules[file].get(piece, 0.0)) for piece in shared] for file in files]
    save_array("sense-file-weights", np.array(table, np.int8))
    save_array("sense-class-bounds", np.cumsum([0, *map(len, classes)], dtype=np.uint32))
    save_array("sense-class-evidence", np.array([numbers[piece] for piece in chain(*classes)], np.uint16))
    weights = [round(STEPS * weight) for one in classes for weight in one.values()]
    save_array("sense-class-weights", np.array(weights, np.int16))


def _prior_record(priors: dict[str, float]) -> str:
    """Each sense with how many tenths it is behind the first."""
    best = max(priors.values())
    return " ".join(f"{sense}:{round(10 * (best - prior))}" for sense, prior in priors.items())


def compile_senses(corpus: Corpus) -> None:
    from dialog_nlu.build.senses.spaces import Spaces
    from dialog_nlu.build.senses.training import train_lists, train_vote

    spaces = Spaces(corpus)
    vote = train_vote(corpus, spaces)
    files = sorted({synset.file for synset in corpus.synsets.values()})
    _save_rules(vote.rules, files)
    _save_lists(train_lists(corpus))
    save_table("sense-priors", {word: _prior_record(priors) for word, priors in vote.priors.items()})
    listed = list(vote.vectors)
    senses = [listed[place] for place in save_keys("sense-ids", listed)]
    save_array("sense-files", np.array([files.index(corpus.synsets[sense].file) for sense in senses], np.uint8))
    matrix = np.stack([vote.vectors[sense] for sense in senses])
    scale = float(abs(matrix).max()) / 127
    save_array("sense-vectors", np.rint(matrix / scale).astype(np.int8))
    directions, scales = spaces.words
    steps = abs(directions).max(axis=1) / 127
    save_array("sense-words", np.rint(directions / steps[:, None]).astype(np.int8))
    save_array("sense-word-scales", (steps * scales).astype(np.float32))
    topics = sorted({instance.topic for instance in corpus.tagged if instance.topic})
    save_json("sense-settings", {"topics": topics, "lexicographer_files": files, "vector_scale": scale})


def build_senses(sources: Sources) -> None:
    compile_senses(read_corpus(sources))


def build_chat_senses(sources: Sources) -> None:
    """Compile resources/chat-senses.tsv, which names its synsets as NLTK does."""
    wordnet = english_wordnet(sources.nltk_data)
    rows = defaultdict(list)
    for words, name, *cues in read_tsv(sources.resources / "chat-senses.tsv"):
        synset = synset_id(wordnet.synset(name))
        for word in words.split():
            rows[lookup_key(word)].append(" ".join([synset, *cues]))
    save_table("sense-chat", {word: "\n".join(its) for word, its in rows.items()})
