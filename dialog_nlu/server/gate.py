"""What every request passes through: the access check, turning errors into JSON, and counting."""

import asyncio
import logging
import time
from collections.abc import Collection

from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from dialog_nlu.errors import InputError, LimitError, StoreError
from dialog_nlu.server.access import Access
from dialog_nlu.server.bodies import failure
from dialog_nlu.server.metrics import Metrics

_HEADERS = ((b"cache-control", b"no-store"), (b"x-content-type-options", b"nosniff"))
_SECONDS_BETWEEN_OUTAGE_LOGS = 10.0

_logger = logging.getLogger("dialog_nlu")


class Gate:
    def __init__(
        self, app: ASGIApp, access: Access, metrics: Metrics, paths: Collection[str], open_paths: Collection[str]
    ) -> None:
        self._app, self._access, self._metrics = app, access, metrics
        self._paths, self._open_paths = frozenset(paths), frozenset(open_paths)
        self._next_outage_log = 0.0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        route, started, status = self._route(scope), time.perf_counter(), 0
        is_open = route in self._open_paths

        async def sending(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                message["headers"] = [*message["headers"], *_HEADERS]
                # Before the answer leaves, so that a scrape which follows it includes it.
                self._metrics.count_request(scope, route, status, time.perf_counter() - started)
            await send(message)

        try:
            self._access.check(scope, is_open=is_open)
            await self._app(scope, receive, sending)
        except asyncio.CancelledError:
            if not status:
                await failure(503, "the server stopped before it had an answer: try again")(scope, receive, sending)
            raise
        except Exception as error:
            if status:
                raise
            await self._response(error, is_open)(scope, receive, sending)

    def _route(self, scope: Scope) -> str:
        """The path below where the app is mounted, as one of a fixed few names."""
        path: str = scope["path"].removeprefix(scope.get("root_path", ""))
        if path.startswith("/conversations/"):
            return "/conversations/{conversation}"
        return path if path in self._paths else "other"

    def _response(self, error: Exception, is_open: bool) -> Response:
        if isinstance(error, HTTPException):
            return failure(error.status_code, error.detail, error.headers)
        if isinstance(error, InputError):
            return failure(413 if isinstance(error, LimitError) else 400, str(error))
        if isinstance(error, StoreError):
            if time.monotonic() >= self._next_outage_log:
                self._next_outage_log = time.monotonic() + _SECONDS_BETWEEN_OUTAGE_LOGS
                _logger.error("%s", error)
            # The message says where the store is, which is not for just anyone.
            problem = "the store does not answer: the server's log has the cause" if is_open else str(error)
            return failure(503, problem, {"Retry-After": "1"})
        _logger.error("a request failed", exc_info=error)
        return failure(500, "the server failed: its log has the cause")


async def refusal(_: object, error: HTTPException) -> Response:
    """For the errors that routing raises, such as 404, which would not reach the gate."""
    return failure(error.status_code, error.detail, error.headers)
