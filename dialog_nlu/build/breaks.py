"""Training the model that splits runs of nouns."""

from collections.abc import Iterator
from itertools import accumulate

from dialog_nlu.build.labels import dialogue_counts
from dialog_nlu.build.linear import Instance, Recipe, train_linear
from dialog_nlu.build.sources import Sources, read_jsonl, read_tsv
from dialog_nlu.lexicon.entries import Lexicon
from dialog_nlu.model import Token
from dialog_nlu.text.normalize import normalize
from dialog_nlu.words.breaks import VECTOR_ROLES, break_features, describe_following, known_words
from dialog_nlu.words.retokenize import repaired_tokens
from dialog_nlu.words.runs import RUN_BEGINNINGS, run_end

_RECIPE = Recipe(
    VECTOR_ROLES, least_count=2, epochs=12, rate=0.25, damping=1.0, dropout=0.15, vector_rate=0.01, fits=10
)
_COMMON = 5


def _runs(sources: Sources, lexicon: Lexicon) -> Iterator[tuple[tuple[Token, ...], str]]:
    """Each run of the training dialogues, with what follows it."""
    for dialogue in read_jsonl(sources.corpora / "chat" / "train.jsonl.gz"):
        for utterance in dialogue["utterances"]:
            tokens, starts, whole = repaired_tokens(lexicon, normalize(utterance).text, [], None)
            index = 0
            while index < len(tokens):
                end = run_end(tokens, starts, index, whole) if tokens[index].pos1 in RUN_BEGINNINGS else index + 1
                if end > index + 1:
                    yield tuple(tokens[index:end]), describe_following(tokens[end] if end < len(tokens) else None)
                index = end


def build_breaks(sources: Sources) -> None:
    """Learn from the runs labelled as several words, and from rare compounds as if the lexicon lacked them."""
    lexicon = Lexicon()
    counts = dialogue_counts(sources.resources)
    split = {row[0].replace("|", ""): row[0].split("|") for row in read_tsv(sources.resources / "breaks.tsv")}
    seen = set()
    instances = []
    for run, following in _runs(sources, lexicon):
        text = "".join(token.surface for token in run)
        entry = lexicon.get(text.lower())
        is_rare_compound = entry and entry.source == "vocabulary" and counts.get(text.lower(), 0) < _COMMON
        if text in seen or not (text in split or is_rare_compound):
            continue
        seen.add(text)
        known = known_words(lexicon, run)
        known.pop((0, len(run)), None)
        breaks = set(accumulate(map(len, split.get(text, ()))))
        for position, offset in enumerate(accumulate(len(token.surface) for token in run[:-1]), 1):
            instances.append(Instance(break_features(run, position, following, known), {int(offset in breaks): 1.0}))
    train_linear("breaks", instances, 2, _RECIPE)
