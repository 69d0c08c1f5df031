"""JSON in and out."""

import asyncio
import json
from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse

from dialog_nlu.errors import InputError
from dialog_nlu.store.records import to_json
from dialog_nlu.text.suggestions import suggest

MAX_BODY_BYTES = 2**20
BODY_SECONDS = 30


class Json(JSONResponse):
    def render(self, content: Any) -> bytes:
        return to_json(content)


def failure(status: int, problem: str, headers: Mapping[str, str] | None = None) -> Json:
    return Json({"error": problem}, status, headers)


async def read_fields(request: Request, shape: type[BaseModel]) -> dict[str, Any]:
    """The body's fields, whatever its Content-Type says, as in Rasa. The bot checks their values, as for any caller."""
    try:
        fields = json.loads((await _capped_body(request)).decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise InputError("the body is not UTF-8: send JSON in UTF-8") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"the body is not JSON ({error})") from error
    if not isinstance(fields, dict):
        raise InputError("the body must be a JSON object")
    known = shape.model_fields
    if shape.model_config.get("extra") == "forbid":
        for name in fields.keys() - known.keys():
            raise InputError(f"there is no field {name[:50]!r}: {suggest(name[:50], known)}")
    for name, field in known.items():
        if name not in fields and field.is_required():
            raise InputError(f'the body needs a "{name}" field')
    return fields


async def _capped_body(request: Request) -> bytearray:
    announced, body = request.headers.get("content-length", ""), bytearray()
    if announced.isdecimal():
        _check_size(float(announced))
    try:
        async with asyncio.timeout(BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                _check_size(len(body))
    except (TimeoutError, ClientDisconnect) as error:
        raise HTTPException(408, f"the whole body did not arrive within {BODY_SECONDS} s") from error
    return body


def _check_size(size: float) -> None:
    if size > MAX_BODY_BYTES:
        raise HTTPException(413, f"the body is larger than the limit of {MAX_BODY_BYTES:,} bytes")
