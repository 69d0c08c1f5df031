"""The routes for analysis, replies, conversations and monitoring."""

from typing import Any

from fastapi import FastAPI, Request, Response
from starlette.exceptions import HTTPException
from starlette.responses import PlainTextResponse

from dialog_nlu.dialogue.concurrency import in_a_thread
from dialog_nlu.errors import InputError
from dialog_nlu.lexicon.categories import categories
from dialog_nlu.model import Analysis
from dialog_nlu.senses.definitions import in_words
from dialog_nlu.server import shapes
from dialog_nlu.server.bodies import Json, read_fields
from dialog_nlu.server.metrics import CONTENT_TYPE, Metrics
from dialog_nlu.server.service import Service

_NO_CONVERSATION = "there is no such conversation, or it has expired"


def add_bot_routes(app: FastAPI, service: Service) -> None:
    @app.post("/reply", response_model=shapes.Reply, openapi_extra=shapes.takes(shapes.ReplyRequest))
    async def reply(request: Request) -> Response:
        """Answer one utterance. The turn is stored before the answer is sent."""
        fields = await read_fields(request, shapes.ReplyRequest)
        explain = _wants_explaining(fields)
        options = {name: fields.get(name) for name in ("message_id", "metadata", "now")}
        answer = await service.reply(request.scope, fields["text"], fields["conversation"], **options)
        return Json(answer.to_dict() | ({"analysis": await _explained(answer.analysis)} if explain else {}))

    @app.post("/analyze", response_model=shapes.Analysis, openapi_extra=shapes.takes(shapes.AnalyzeRequest))
    async def analyze(request: Request) -> Response:
        """Each word's sense and category, with the bot's own words. Nothing is stored."""
        fields = await read_fields(request, shapes.AnalyzeRequest)
        explain = _wants_explaining(fields)
        history = () if fields.get("history") is None else fields["history"]
        analysis = await service.analyze(fields["text"], history, fields.get("topic"))
        return Json(await _explained(analysis) if explain else analysis.to_dict())

    @app.get("/conversations/{conversation:path}", response_model=shapes.Conversation)
    async def get_conversation(conversation: str, request: Request) -> Response:
        """A conversation's state, turn count, variables and form slots."""
        if (found := await service.conversation(request.scope, conversation)) is None:
            raise HTTPException(404, _NO_CONVERSATION)
        return Json(found)

    @app.delete("/conversations/{conversation:path}", status_code=204)
    async def delete_conversation(conversation: str, request: Request) -> Response:
        """Delete a conversation and its stored replies."""
        if not await service.forget(request.scope, conversation):
            raise HTTPException(404, _NO_CONVERSATION)
        return Response(status_code=204)


def add_monitoring_routes(app: FastAPI, service: Service, figures: Metrics) -> None:
    @app.head("/health", include_in_schema=False)
    @app.get("/health", response_model=shapes.Health)
    async def health(request: Request) -> Response:
        """200 while the store answers, and 503 otherwise. It needs no token."""
        await service.check(request.scope)
        return Json({"status": "ok"})

    @app.get("/metrics", response_class=PlainTextResponse)
    async def metrics(request: Request) -> Response:
        """The figures of all workers, for Prometheus."""
        figures.check_complete(request.scope)
        return Response(await in_a_thread(figures.exposition), media_type=CONTENT_TYPE)


def _wants_explaining(fields: dict[str, Any]) -> bool:
    if not isinstance(fields.get("explain"), bool | None):
        raise InputError("explain must be true or false")
    return bool(fields.get("explain"))


async def _explained(analysis: Analysis) -> dict[str, Any]:
    return await in_a_thread(lambda: analysis.to_dict() | {"glossary": _glossary(analysis)})


def _glossary(analysis: Analysis) -> dict[str, dict[str, str]]:
    synsets = {synset for word in analysis.words if (synset := word.sense or word.concept)}
    named = {name for word in analysis.words for name in (word.category, *dict(word.alternatives))}
    return {
        "senses": {synset: in_words(synset) for synset in sorted(synsets)},
        "categories": {name: category.japanese for name, category in categories().items() if name in named},
    }
