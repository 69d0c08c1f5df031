"""From the contents of nlu.yml to the parts of a model. The only user of scikit-learn."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from dialog_nlu.analyzer import Analyzer
from dialog_nlu.intents.annotations import Label
from dialog_nlu.intents.listed import ListedValues, fold, folded
from dialog_nlu.intents.nlu_file import Example, TrainingData
from dialog_nlu.intents.pieces import Reading, Span, read, token_pieces
from dialog_nlu.intents.training.entities import train_entities
from dialog_nlu.intents.training.fitting import Marked
from dialog_nlu.intents.training.intents import train_intents
from dialog_nlu.model import Analysis
from dialog_nlu.text.marks import parse_marked
from dialog_nlu.text.normalize import normalize
from dialog_nlu.unknown.examples import example_base

SMALL_TALK_SENTENCES = 400

Kinds = dict[tuple[Label, ...], int]


def train(data: TrainingData, analyzer: Analyzer, report: Callable[[str, float], None]) -> dict[str, Any]:
    examples = data.examples
    analyses = []
    for number, example in enumerate(examples):
        if number % 200 == 0:
            report("Reading the examples", 0.15 * number / len(examples))
        analyses.append(analyzer.analyze(example.text))
    lookups, cuts = _lookups(data), _cuts(examples, analyses)
    listed = ListedValues(lookups, data.regexes)
    readings = [read(analysis, listed, cuts) for analysis in analyses]
    intents = _entities_by_intent(examples)
    numbers = {name: number for number, name in enumerate(intents)}

    kinds: Kinds = {}
    marked = [
        Marked(reading, numbers[example.intent], dict(_marks(example, reading, kinds)))
        for example, reading in zip(examples, readings, strict=True)
    ]
    trusted = _trusted_lists(marked, kinds, {*data.regexes, *(name for names in lookups.values() for name in names)})
    as_if_listed = [_with_marks_listed(example, trusted) for example in marked]
    small_talk = [read(analyzer.analyze(text), listed, cuts) for text in small_talk_sentences()]
    parts = train_intents(
        as_if_listed, list(intents), small_talk, lambda done: report("Learning the intents", 0.15 + 0.45 * done)
    )
    if kinds:
        parts |= train_entities(marked, lambda done: report("Learning the entities", 0.6 + 0.4 * done))
    return parts | {
        "intents": intents,
        "kinds": [[list(label) for label in labels] for labels in kinds],
        "synonyms": data.synonyms,
        "lookups": lookups,
        "regexes": data.regexes,
        "cuts": cuts,
        "trusted_lists": trusted,
    }


def small_talk_sentences() -> list[str]:
    lines = example_base().lines()
    return [parse_marked(line).text for line in lines[:: len(lines) // SMALL_TALK_SENTENCES]]


def _entities_by_intent(examples: Sequence[Example]) -> dict[str, list[str]]:
    entities: dict[str, set[str]] = defaultdict(set)
    for intent, _, annotations in examples:
        entities[intent].update(label.entity for annotation in annotations for label in annotation.labels)
    return {intent: sorted(names) for intent, names in entities.items()}


def _lookups(data: TrainingData) -> dict[str, list[str]]:
    """The tables that hold each value. A value's synonyms are listed with it, or under the entity that marks it."""
    tables: dict[str, set[str]] = defaultdict(set)
    for name, values in data.lookups.items():
        for value in values:
            tables[folded(value)].add(name)
    owners: dict[str, set[str]] = defaultdict(set)
    for _, text, annotations in data.examples if data.synonyms else ():
        for start, end, labels, _ in annotations:
            spelling = folded(text[start:end])
            owners[folded(data.synonyms.get(spelling, spelling))].update(label.entity for label in labels)
    for spelling, value in data.synonyms.items():
        if names := owners[folded(value)] | tables.get(folded(value), set()):
            tables[spelling] |= names
            tables[folded(value)] |= names
    return {value: sorted(names) for value, names in tables.items() if value}


def _cuts(examples: Sequence[Example], analyses: Sequence[Analysis]) -> dict[str, list[int]]:
    cuts: dict[str, set[int]] = defaultdict(set)
    for example, analysis in zip(examples, analyses, strict=True):
        normalized = normalize(example.text)
        edges = {normalized.offset_of(edge) for annotation in example.annotations for edge in annotation[:2]}
        for piece in token_pieces(analysis, normalized, fold(normalized.text)) if edges else ():
            for edge in edges.intersection(range(piece.start + 1, piece.end)):
                cuts[piece.text].add(edge - piece.start)
    return {text: sorted(places) for text, places in cuts.items()}


def _marks(example: Example, reading: Reading, kinds: Kinds) -> Iterator[tuple[Span, int]]:
    """Numbers each kind that is not yet in `kinds`."""
    for annotation in example.annotations:
        start, end = map(reading.normalized.offset_of, annotation[:2])
        if inside := [index for index, piece in enumerate(reading.pieces) if start <= piece.start < end]:
            yield (inside[0], inside[-1] + 1), kinds.setdefault(annotation.labels, len(kinds))


def _trusted_lists(examples: Sequence[Marked], kinds: Kinds, lists: set[str]) -> dict[str, list[int]]:
    """The kinds of each entity whose lookup table or regex the examples do not mostly contradict."""
    named: dict[str, list[int]] = defaultdict(list)
    for labels, kind in kinds.items():
        for label in labels:
            named[label.entity].append(kind)
    balance: Counter[str] = Counter()
    for reading, _, marks in examples:
        for span, names in reading.listed.items():
            for name in named.keys() & names:
                overlapping = (kind for (first, end), kind in marks.items() if first < span[1] and span[0] < end)
                balance[name] += 1 if any(kind in named[name] for kind in overlapping) else -3
    return {name: numbers for name, numbers in named.items() if name in lists and balance[name] >= 0}


def _with_marks_listed(example: Marked, trusted: dict[str, list[int]]) -> Marked:
    """Lets a listed value speak for the intents that take its entity, though no example has it."""
    marks = {span: [name for name in trusted if kind in trusted[name]] for span, kind in example.kinds.items()}
    listed = example.reading.listed | {span: names for span, names in marks.items() if names}
    return example._replace(reading=example.reading._replace(listed=listed))
