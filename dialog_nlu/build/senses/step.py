"""The build's steps for senses: training the model and writing its files."""

import re
import zlib
from collections import Counter, defaultdict
from itertools import groupby
from typing import Any

import numpy as np
import orjson

from dialog_nlu.build.senses.corpus import Corpus, read_corpus
from dialog_nlu.build.sources import Sources, read_tsv
from dialog_nlu.build.wordnet import english_wordnet, synset_id
from dialog_nlu.lexicon.storage import save_array, save_json, save_keys, save_table
from dialog_nlu.senses.decision_list import DecisionList
from dialog_nlu.senses.shipped import RAW_DEFLATE, list_name
from dialog_nlu.text.normalize import lookup_key

_PRESET_PIECES = 800


def _grouped(ordered: DecisionList) -> list[Any]:
    """Each run of rules with one sense and likelihood."""
    runs = groupby(ordered.rules, key=lambda rule: (rule.sense, round(rule.likelihood, 2)))
    return [(*key, [rule.evidence for rule in rules]) for key, rules in runs]


def _save_rules(records: dict[str, Any]) -> None:
    names = sorted(records)
    texts = [orjson.dumps(records[names[place]]) for place in save_keys("sense-rule-names", names)]
    # Most records are too short to compress alone, so all start from the commonest evidence.
    counts = Counter(piece for text in texts for piece in re.findall(rb'"[^"]+"', text))
    common = b":0.0".join(piece for piece, _ in reversed(counts.most_common(_PRESET_PIECES)))
    packers = (zlib.compressobj(9, wbits=RAW_DEFLATE, zdict=common) for _ in texts)
    packed = [packer.compress(text) + packer.flush() for packer, text in zip(packers, texts, strict=True)]
    save_array("sense-rule-preset", np.frombuffer(common, np.uint8))
    save_array("sense-rule-bounds", np.cumsum([0, *map(len, packed)], dtype=np.uint32))
    save_array("sense-rules", np.frombuffer(b"".join(packed), np.uint8))


def _prior_record(priors: dict[str, float]) -> str:
    """Each sense with how many tenths it is behind the first."""
    best = max(priors.values())
    return " ".join(f"{sense}:{round(10 * (best - prior))}" for sense, prior in priors.items())


def compile_senses(corpus: Corpus) -> None:
    from dialog_nlu.build.senses.spaces import Spaces
    from dialog_nlu.build.senses.training import train_lists, train_vote

    spaces = Spaces(corpus)
    vote = train_vote(corpus, spaces)
    _save_rules(vote.rules | {list_name(word): _grouped(its) for word, its in train_lists(corpus).items()})
    save_table("sense-priors", {word: _prior_record(priors) for word, priors in vote.priors.items()})
    listed = list(vote.vectors)
    senses = [listed[place] for place in save_keys("sense-ids", listed)]
    files = sorted({synset.file for synset in corpus.synsets.values()})
    save_array("sense-files", np.array([files.index(corpus.synsets[sense].file) for sense in senses], np.uint8))
    matrix = np.stack([vote.vectors[sense] for sense in senses])
    scale = float(abs(matrix).max()) / 127
    save_array("sense-vectors", np.rint(matrix / scale).astype(np.int8))
    save_array("sense-projection", spaces.projection)
    save_array("sense-rarity", spaces.rarity)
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
