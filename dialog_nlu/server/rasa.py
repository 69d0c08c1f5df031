"""The routes that Rasa's clients call: its REST channel, and parsing."""

from collections.abc import Iterator
from typing import Any

from fastapi import FastAPI, Request, Response

from dialog_nlu.dialogue.reply import Message
from dialog_nlu.dialogue.requests import checked_id
from dialog_nlu.errors import InputError
from dialog_nlu.server import shapes
from dialog_nlu.server.bodies import Json, read_fields
from dialog_nlu.server.service import Service
from dialog_nlu.store.records import to_json
from dialog_nlu.text.normalize import check_text

_RESTART = "/restart"


def add_rasa_routes(app: FastAPI, service: Service) -> None:
    @app.post(
        "/webhooks/rest/webhook",
        response_model=list[shapes.WebhookMessage],
        openapi_extra=shapes.takes(shapes.WebhookRequest),
    )
    async def rasa_webhook(request: Request) -> Response:
        """Rasa's REST channel. With ?stream=true the messages come one a line."""
        messages = await _answer(service, request, await read_fields(request, shapes.WebhookRequest))
        if request.query_params.get("stream", "").lower() == "true":
            return Response(b"".join(to_json(message) + b"\n" for message in messages), media_type="text/event-stream")
        return Json(messages)

    @app.get("/webhooks/rest", include_in_schema=False)
    @app.get("/webhooks/rest/", include_in_schema=False)
    async def rasa_health(request: Request) -> Response:
        await service.check(request.scope)
        return Json({"status": "ok"})

    @app.post("/model/parse", response_model=shapes.ParseResult, openapi_extra=shapes.takes(shapes.ParseRequest))
    async def rasa_parse(request: Request) -> Response:
        """The intent and entities, as Rasa's parse result. Nothing is stored."""
        if "emulation_mode" in request.query_params:
            raise InputError("emulation_mode is not supported: leave it out to get Rasa's own format")
        fields = await read_fields(request, shapes.ParseRequest)
        return Json(await service.parse(fields["text"]))


async def _answer(service: Service, request: Request, fields: dict[str, Any]) -> list[dict[str, Any]]:
    sender = "default" if fields.get("sender") in (None, "") else checked_id(fields["sender"], "sender")
    text = "" if fields.get("message") is None else check_text(fields["message"], "message").strip()
    if text == _RESTART:
        await service.forget(request.scope, sender)
    if text in ("", _RESTART):
        return []
    metadata = fields.get("metadata")
    message_id = metadata.get("message_id") if isinstance(metadata, dict) else None
    reply = await service.reply(request.scope, text, sender, message_id=message_id, metadata=metadata)
    return [{"recipient_id": sender, **part.to_dict()} for message in reply.messages for part in _parts(message)]


def _parts(message: Message) -> Iterator[Message]:
    """Rasa sends each paragraph of a text without buttons, and custom data, as a message of its own."""
    if message.buttons:
        yield message._replace(custom=None)
    else:
        yield from (Message(paragraph) for paragraph in message.text.strip().split("\n\n") if paragraph)
    if message.custom:
        yield Message(custom=message.custom)
