"""The chat page and the API reference. They load nothing from elsewhere, and hold nothing of the bot's."""

from collections.abc import Awaitable, Callable
from importlib.resources import files

from fastapi import FastAPI, Request, Response

PAGES = {
    "/": "chat.html",
    "/docs": "docs.html",
    **{f"/static/{name}": name for name in ("chat.js", "docs.js", "elements.js", "words.js", "style.css")},
}

_MEDIA_TYPES = {"html": "text/html", "js": "text/javascript", "css": "text/css"}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


def add_pages(app: FastAPI) -> None:
    for path, name in PAGES.items():
        app.add_route(path, _sender_of(name), include_in_schema=False)


def _sender_of(name: str) -> Callable[[Request], Awaitable[Response]]:
    content = (files(__package__) / "static" / name).read_bytes()

    async def page(_: Request) -> Response:
        headers = {"Content-Security-Policy": _POLICY, "Referrer-Policy": "same-origin"}
        return Response(content, headers=headers, media_type=_MEDIA_TYPES[name.rpartition(".")[2]])

    return page
