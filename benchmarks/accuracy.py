"""Print the accuracy of category inference as Markdown: methods, evidence left out, data sizes and calibration.

    python benchmarks/accuracy.py FOLDER

FOLDER, or nouns/ inside it, holds chat-dev.jsonl and optionally two-senses.jsonl and commands-test.jsonl, in the JSONL
shape of docs/evaluating.md. Parts of the product are left out by patching them here.
"""

import argparse
import copy
import random
import zlib
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from unittest.mock import patch

import numpy as np
from msgspec.structs import replace

from dialog_nlu import Analyzer
from dialog_nlu.evaluation.gold import read_gold
from dialog_nlu.evaluation.outcomes import commonest_answer, outcomes_of, word_index
from dialog_nlu.evaluation.report import calibration, calibration_error, percent
from dialog_nlu.lexicon.categories import ABSTRACT
from dialog_nlu.lexicon.entries import Lexicon
from dialog_nlu.lexicon.storage import Table
from dialog_nlu.unknown import ambiguous, categorizer, mixture
from dialog_nlu.unknown.examples import example_base
from dialog_nlu.unknown.paper import inference
from dialog_nlu.unknown.paper.database import Database
from dialog_nlu.unknown.paper.sentences import read_examples
from dialog_nlu.words.segmenter import Segmenter

METHODS = ("all-pairs", "best-pairs", "examples", "combined")
SIZES = (1279, 2500, 5000)
COVERAGES = (0, 10, 25, 50)
SYLLABLES = (
    "カキクケコサシセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロ"
    "ガギグゲゴザジズゼゾダデドバビブベボパピプペポ"
)
SEGMENTER = Segmenter(Lexicon())
segment = cache(SEGMENTER.segment)


def table(title, note, headers, rows):
    print(f"### {title}\n\n{note}\n")
    for cells in (headers, ["---", *["---:"] * (len(headers) - 1)], *rows):
        print("|", " | ".join("-" if cell is None else str(cell) for cell in cells), "|")
    print(flush=True)


def masked(gold):
    """Each concrete noun replaced by a made-up one, in the earlier utterances too."""
    chance, items = random.Random(0), []
    for item in gold.items:
        if item.answers[0] not in ABSTRACT:
            word = "".join(chance.choices(SYLLABLES, k=chance.randint(4, 7)))
            parts = (item.text[: item.start], item.text[item.end :], *item.history)
            before, after, *history = (part.replace(item.word, word) for part in parts)
            span = {"start": len(before), "end": len(before) + len(word)}
            items.append(item._replace(text=before + word + after, history=tuple(history), **span))
    return gold._replace(items=items)


def columns(golds, method="combined"):
    """The outcomes behind each column of the main tables."""
    analyzer = Analyzer(inference=method)
    found = {name: outcomes_of(analyzer, gold) for name, gold in golds.items()}
    chat = found.pop("chat")
    parts = {name: [one for one in chat if name in one.groups] for name in ("wordnet", "new", "novel", "inferred")}
    return {"chat": chat, **{name: part for name, part in parts.items() if part}, **found}


def accuracies(found):
    return [percent(one.is_right for one in outcomes) for outcomes in found.values()]


def headers(first, found):
    return [first, *(f"{name} ({len(outcomes):,})" for name, outcomes in found.items())]


def methods(results):
    default = results["combined"]
    commonest = [commonest_answer(one.item for one in outcomes) for outcomes in default.values()]
    rows = [
        [
            "commonest category",
            *(
                percent(answer in one.item.answers for one in outcomes)
                for answer, outcomes in zip(commonest, default.values(), strict=True)
            ),
        ],
        ["bare look-up", *(percent(one.baseline in one.item.answers for one in its) for its in default.values())],
        *([f"`{method}`", *accuracies(found)] for method, found in results.items()),
    ]
    note = (
        "Per cent right. `wordnet` to `inferred` are parts of `chat`. A method applies only to the words flagged "
        "unknown, so `inferred` and `masked` compare the methods alone. The commonest category is each column's own; "
        "the look-up takes the lexicon's first category for the word or its last part, else the file's commonest."
    )
    table("Methods", note, headers("Method", default), rows)


def without(source):
    """Patches that take one source out of the decision."""
    if source == "per-word category rules":
        return [patch.object(ambiguous, "decision_list", lambda _: None)]

    def others(*arguments):
        return [found for found in mixture.combined_sources(*arguments) if found.kind != source]

    known_words = [patch.object(ambiguous, "_CONTEXT_TRUST", 0.0)] if source == "context" else []
    return [patch.object(categorizer, "combined_sources", others), *known_words]


def left_out(golds, default):
    rows = [["nothing", *accuracies(default)]]
    for source in (*mixture.SOURCES, "per-word category rules"):
        with ExitStack() as patches:
            for one in without(source):
                patches.enter_context(one)
            rows.append([source, *accuracies(columns(golds))])
    alone = {name: gold._replace(items=[i._replace(history=()) for i in gold.items]) for name, gold in golds.items()}
    rows.append(["the earlier utterances", *accuracies(columns(alone))])
    note = (
        "`combined` with one term dropped and the others not refitted. Examples are retrieved by context and dialogue, "
        "so they make up for part of either. The last row gives the analyser no history at all."
    )
    table("Evidence left out", note, headers("Left out", default), rows)


def target_accuracy(method, items, read=segment):
    """As the whole analysis would score, deciding only the gold word."""
    reader = copy.copy(SEGMENTER)
    reader.segment = read
    deciding, hits = categorizer.Categorizer(reader, method), []
    for item in items:
        sentence = read(item.text)
        index = word_index(sentence.spans, item)
        is_noun = sentence.words[index].pos == "noun"
        hits.append(is_noun and deciding.decide(sentence, index, item.history).category in item.answers)
    return percent(hits)


def curve_row(methods, sets, lines, read=segment):
    reader = copy.copy(SEGMENTER)
    reader.segment = lambda text, nouns: read(text, tuple(nouns))
    database = Database(example for line in lines for example in read_examples(reader, line))
    with patch.object(inference, "shipped_database", lambda: database):
        return [target_accuracy(method, items, read) for items in sets.values() for method in methods]


def curve(title, note, first, methods, results, sets, rows, whole):
    full = [percent(one.is_right for one in results[method][name]) for name in sets for method in methods]
    table(
        title, note, [first, *(f"{name}: `{method}`" for name in sets for method in methods)], [*rows, [whole, *full]]
    )


def example_base_of(lines):
    """The shipped index with all other examples made as unlike any context as can be."""
    base = copy.copy(example_base())
    is_kept = np.zeros(len(base._norms), bool)
    for number, record in Table("example-lines").items():
        is_kept[int(number)] = record.partition("\t")[2] in lines
    base._norms, base._profiles = np.where(is_kept, base._norms, np.float32("inf")), base._profiles * is_kept
    return base


def sizes(results, sets):
    lines, rows = example_base().lines(), []
    shuffled = random.Random(0).sample(lines, len(lines))
    for size in SIZES:
        kept = set(shuffled[:size])
        with patch.object(categorizer, "example_base", return_value=example_base_of(kept)):
            rows.append([f"{size:,}", *curve_row(METHODS[:3], sets, [line for line in lines if line in kept])])
    note = (
        "Nested random samples of the shipped sentences; the paper had 1,279. The similarity of `examples` is not "
        "retrained, and has learned from all of them."
    )
    curve("Size of the example base", note, "Sentences", METHODS[:3], results, sets, rows, f"{len(lines):,} (all)")


def thinned(coverage):
    """Segments as usual, then forgets the senses and categories of all but `coverage` per cent of the words."""

    @cache
    def thin(word):
        return word if zlib.crc32(word.key.encode()) % 100 < coverage else replace(word, entry=None, category="")

    @cache
    def read(text, nouns=()):
        sentence = segment(text, nouns)
        return sentence._replace(words=list(map(thin, sentence.words)))

    return read


def coverages(results, sets):
    lines = example_base().lines()
    rows = [[f"{coverage}%", *curve_row(METHODS, sets, lines, thinned(coverage))] for coverage in COVERAGES]
    note = (
        "The share of the lexicon's words that keep their senses and categories in the sentences being compared; in "
        "the paper it was 10%. Marked words keep their marks. Segmentation, the unknown word's own form and the "
        "trained weights and index of `examples` and `combined` stay as they are."
    )
    curve("Coverage of the lexicon", note, "Coverage", METHODS, results, sets, rows, "100%")


def calibrations(results):
    names = ("chat", "inferred", "masked")
    bands = {name: calibration(results["combined"][name], "categories") for name in names}
    order = calibration([one for name in names for one in results["combined"][name]], "categories")
    fields = ("count", "confidence", "accuracy")
    rows = [[band, *(bands[name].get(band, {}).get(field) for name in names for field in fields)] for band in order]
    heads = ["Confidence", *(f"{name}: {field}" for name in names for field in fields)]
    table("Calibration", "`combined`: mean confidence and accuracy in each band of confidence.", heads, rows)
    rows = [
        [f"`{method}`", *(calibration_error(calibration(found[name], "categories")) for name in names)]
        for method, found in results.items()
    ]
    table("Calibration error", "The mean gap between confidence and accuracy, in points.", ["Method", *names], rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    folder = folder / "nouns" if (folder / "nouns").is_dir() else folder
    if not (folder / "chat-dev.jsonl").is_file():
        parser.error(f"{folder} has no chat-dev.jsonl")
    chat = read_gold(folder / "chat-dev.jsonl")
    others = (folder / f"{name}.jsonl" for name in ("two-senses", "commands-test"))
    golds = {"chat": chat, "masked": masked(chat), **{path.stem: read_gold(path) for path in others if path.is_file()}}
    results = {method: columns(golds, method) for method in METHODS}
    sets = {name: [one.item for one in results["combined"][name]] for name in ("inferred", "masked")}
    methods(results)
    left_out(golds, results["combined"])
    sizes(results, sets)
    coverages(results, sets)
    calibrations(results)


if __name__ == "__main__":
    main()
