"""A trained model, ready to parse."""

import math
import unicodedata
from collections.abc import Iterator

from dialog_nlu.collector import paused_if_long
from dialog_nlu.intents.annotations import Label
from dialog_nlu.intents.cache import Parts
from dialog_nlu.intents.classifier import IntentClassifier
from dialog_nlu.intents.extractor import EntityExtractor
from dialog_nlu.intents.listed import ListedValues
from dialog_nlu.intents.pieces import Reading, read
from dialog_nlu.intents.result import Entity, ParseResult, RankedIntent
from dialog_nlu.model import Analysis
from dialog_nlu.text.regexes import with_plain_dashes

RANKING_LENGTH = 10


class IntentModel:
    """Make one with `load_intents`. It can be shared between threads."""

    def __init__(self, parts: Parts) -> None:
        self._kinds = [tuple(Label(*label) for label in labels) for labels in parts["kinds"]]
        self._entities_of: dict[str, list[str]] = parts["intents"]
        self._synonyms: dict[str, str] = parts["synonyms"]
        self._listed = ListedValues(parts["lookups"], parts["regexes"])
        self._cuts = parts["cuts"]
        self._classifier = IntentClassifier(parts)
        self._extractor = EntityExtractor(parts) if self._kinds else None
        labels = [label for labels in self._kinds for label in labels]
        self.intents = tuple(self._entities_of)
        self.entities = tuple(dict.fromkeys(label.entity for label in labels))
        self.roles = tuple(dict.fromkeys(label.role for label in labels if label.role))

    def entities_of(self, intent: str) -> tuple[str, ...]:
        """The entities that are marked in the intent's examples."""
        return tuple(self._entities_of.get(intent, ()))

    def parse(self, analysis: Analysis) -> ParseResult:
        with paused_if_long(analysis.text):
            return self._parse(analysis)

    def _parse(self, analysis: Analysis) -> ParseResult:
        reading = read(analysis, self._listed, self._cuts)
        confidences = self._classifier.confidences(reading)
        best = (-confidences).argsort(kind="stable")[:RANKING_LENGTH].tolist()
        ranking = tuple(RankedIntent(self.intents[index], round(float(confidences[index]), 4)) for index in best)
        return ParseResult(analysis.text, ranking, tuple(self._entities(analysis.text, reading, best[0])))

    def _entities(self, text: str, reading: Reading, intent: int) -> Iterator[Entity]:
        if self._extractor is None or not reading.pieces:
            return
        for span, kind, log_odds in self._extractor.extract(reading, intent):
            start, end = reading.original_offsets(span)
            written = text[start:end]
            value = self._synonyms.get(reading.text_of(span)) or with_plain_dashes(
                unicodedata.normalize("NFKC", written)
            )
            confidence = round(1 / (1 + math.exp(-log_odds)), 4)
            for entity, role, group in self._kinds[kind]:
                yield Entity(entity, start, end, written, value, confidence, role, group)
