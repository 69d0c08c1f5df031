"""What parsing an utterance gives."""

from typing import Any, NamedTuple

DEFAULT_THRESHOLD = 0.4
"""An utterance whose best intent has a lower confidence is out of scope."""


class RankedIntent(NamedTuple):
    name: str
    confidence: float
    """The probability that the utterance has this intent, and not another or none at all."""

    def to_dict(self) -> dict[str, Any]:
        return {"name": self.name, "confidence": self.confidence}


class Entity(NamedTuple):
    """A slot value. Offsets count code points of the text as it was given, end exclusive."""

    entity: str
    start: int
    end: int
    text: str
    value: str
    """The NFKC text, or what it is a synonym of."""
    confidence: float
    role: str | None = None
    group: str | None = None

    def to_dict(self) -> dict[str, Any]:
        fields = {"entity": self.entity, "start": self.start, "end": self.end, "value": self.value}
        optional = {name: value for name, value in (("role", self.role), ("group", self.group)) if value}
        return {**fields, "confidence_entity": self.confidence, **optional}


class ParseResult(NamedTuple):
    text: str
    ranking: tuple[RankedIntent, ...]
    """The likeliest intents, best first."""
    entities: tuple[Entity, ...]

    @property
    def intent(self) -> RankedIntent:
        """The best guess, however unlikely."""
        return self.ranking[0]

    def to_dict(self) -> dict[str, Any]:
        """Rasa's parse result."""
        return {
            "text": self.text,
            "intent": self.intent.to_dict(),
            "entities": [entity.to_dict() for entity in self.entities],
            "intent_ranking": [intent.to_dict() for intent in self.ranking],
        }
