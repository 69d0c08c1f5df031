"""The requests and responses, as OpenAPI describes them."""

from typing import Any

from pydantic import BaseModel, Field

from dialog_nlu.model import Pos

_EXAMPLE = ["昨日マリトッツォを食べた"]
_EXPLAIN = "Also return the glossary, and with a reply the analysis."


class AnalyzeRequest(BaseModel, extra="forbid"):
    text: str = Field(examples=_EXAMPLE)
    history: list[str] | None = Field(None, description="Earlier utterances of both speakers, oldest first.")
    topic: str | None = Field(None, description="A document class for the sense rules.")
    explain: bool | None = Field(None, description=_EXPLAIN)


class ReplyRequest(BaseModel, extra="forbid"):
    conversation: str | int = Field(examples=["u1"])
    text: str = Field(examples=_EXAMPLE)
    message_id: str | int | None = Field(None, description="A retry with the same id gets the stored reply.")
    metadata: dict[str, Any] | None = Field(None, description="For the bot's conditions and actions.")
    now: str | None = Field(None, description="Sets the clock, as in 2027-01-04T19:30.")
    explain: bool | None = Field(None, description=_EXPLAIN)


class WebhookRequest(BaseModel):
    sender: str | int | None = Field(None, description='The conversation; "default" without it.', examples=["u1"])
    message: str | None = Field(None, description='Text, or a payload: /intent{"slot": "value"}', examples=_EXAMPLE)
    metadata: dict[str, Any] | None = Field(None, description="Its message_id makes a retry safe.")


class ParseRequest(BaseModel):
    text: str = Field(examples=_EXAMPLE)


class Failure(BaseModel):
    error: str


class Health(BaseModel):
    status: str


class Evidence(BaseModel, extra="allow"):
    kind: str
    weight: float


class Alternative(BaseModel):
    category: str
    confidence: float


class Word(BaseModel):
    text: str
    start: int = Field(description="Offsets count code points, end exclusive.")
    end: int
    lemma: str
    pos: Pos
    sense: str | None = Field(description="A WordNet 3.0 synset.")
    unknown: bool = Field(description="No lexicon has the word, so its category was inferred.")
    category: str | None
    confidence: float | None
    evidence: list[Evidence] = Field(description="Strongest first.")
    alternatives: list[Alternative]
    concept: str | None = Field(description="The nearest synset.")


class Glossary(BaseModel):
    senses: dict[str, str] = Field(description="Each synset's synonyms and hypernyms.")
    categories: dict[str, str] = Field(description="The Japanese names of built-in categories.")


class Analysis(BaseModel):
    text: str
    words: list[Word]
    glossary: Glossary | None = None


class Button(BaseModel):
    title: str
    payload: str


class Message(BaseModel):
    text: str | None = None
    buttons: list[Button] | None = None
    custom: dict[str, Any] | None = None


class Slot(BaseModel):
    text: str
    value: str | int | float
    type: str
    start: int
    end: int
    category: str | None
    unknown: bool
    confidence: float
    unit: str | None
    concept: str | None


class Reply(BaseModel):
    text: str
    messages: list[Message]
    rule: str | None = Field(description="Null for a fallback.")
    state: str
    slots: dict[str, Slot | list[Slot]]
    analysis: Analysis | None = None


class Conversation(BaseModel):
    state: str
    turns: int
    variables: dict[str, Any]
    slots: dict[str, Any] = Field(description="Those of the running form.")


class WebhookMessage(Message):
    recipient_id: str


class Intent(BaseModel):
    name: str | None
    confidence: float


class Entity(BaseModel, extra="allow"):
    entity: str
    start: int
    end: int
    value: Any


class ParseResult(BaseModel):
    text: str
    intent: Intent
    entities: list[Entity]
    intent_ranking: list[Intent]


def takes(shape: type[BaseModel]) -> dict[str, Any]:
    """The `openapi_extra` of a route that reads its own body."""
    return {"requestBody": {"required": True, "content": {"application/json": {"schema": shape.model_json_schema()}}}}
