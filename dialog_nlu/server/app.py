"""The ASGI app."""

from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from importlib.metadata import version
from typing import Any

from fastapi import FastAPI
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from dialog_nlu.dialogue.bot import Bot
from dialog_nlu.errors import InputError
from dialog_nlu.server.access import Access, hide_query_token
from dialog_nlu.server.gate import Gate, refusal
from dialog_nlu.server.metrics import Metrics
from dialog_nlu.server.pages import PAGES, add_pages
from dialog_nlu.server.rasa import add_rasa_routes
from dialog_nlu.server.routes import add_bot_routes, add_monitoring_routes
from dialog_nlu.server.service import Service
from dialog_nlu.server.shapes import Failure

_OPEN_PATHS = (*PAGES, "/openapi.json", "/health", "/webhooks/rest", "/webhooks/rest/")
_TOKEN_SCHEMES = {
    "bearer": {"type": "http", "scheme": "bearer"},
    "query": {"type": "apiKey", "in": "query", "name": "token"},
}


class _App(FastAPI):
    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("query_string"):
            hide_query_token(scope)  # Not in a middleware: FastAPI's tracing comes before those.
        await super().__call__(scope, receive, send)

    def openapi(self) -> dict[str, Any]:
        document = super().openapi()
        if self.state.has_token:
            document["components"]["securitySchemes"] = _TOKEN_SCHEMES
            document["security"] = [{name: []} for name in _TOKEN_SCHEMES]
            document["paths"]["/health"]["get"]["security"] = []
        return document


def create_app(bot: Bot, *, token: str | None = None, cors: Iterable[str] = (), behind_auth: bool = False) -> FastAPI:
    """An app that serves a bot, to run or to mount.

    `token` defaults to $DIALOG_NLU_TOKEN. With none, the app answers only its own machine, unless `behind_auth` says
    that the application around it authenticates every request. `cors` lists the origins whose pages may call it.
    """
    if not isinstance(bot, Bot):
        raise InputError('create_app takes a loaded bot, as in create_app(Bot.load("mybot", store="bot.db"))')
    access, metrics = Access(token, cors, behind_auth), Metrics()

    @asynccontextmanager
    async def closing_bot(_: FastAPI) -> AsyncIterator[None]:
        with bot:
            yield

    app = _App(
        title="dialog-nlu",
        version=version("dialog-nlu"),
        docs_url=None,  # FastAPI's own pages load from a CDN.
        redoc_url=None,
        redirect_slashes=False,
        lifespan=closing_bot,
        exception_handlers={HTTPException: refusal},
        responses={"default": {"model": Failure, "description": "An error"}},
        generate_unique_id_function=lambda route: route.name,
    )
    service = Service(bot, metrics)
    add_bot_routes(app, service)
    add_rasa_routes(app, service)
    add_monitoring_routes(app, service, metrics)
    add_pages(app)
    app.state.has_token = access.has_token
    paths = [route.path for route in app.routes if isinstance(route, Route)]
    app.add_middleware(Gate, access=access, metrics=metrics, paths=paths, open_paths=_OPEN_PATHS)
    if access.origins:
        methods = ("GET", "POST", "DELETE")
        app.add_middleware(CORSMiddleware, allow_origins=access.origins, allow_methods=methods, allow_headers=("*",))
    return app
