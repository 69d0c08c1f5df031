"""Checking what a caller passes for one turn."""

from collections.abc import Mapping
from datetime import datetime, tzinfo
from typing import Any

from dialog_nlu.dialogue.turn import Request
from dialog_nlu.errors import InputError, LimitError
from dialog_nlu.text.normalize import check_text

MAX_ID_LENGTH = 500
MAX_METADATA_DEPTH = 32


def checked_request(
    text: object, conversation: object, message_id: object, metadata: object, now: object, zone: tzinfo
) -> Request:
    return Request(
        check_text(text),
        checked_id(conversation, "conversation"),
        None if message_id in (None, "") else checked_id(message_id, "message_id"),
        {} if metadata is None else _checked_metadata(metadata),
        checked_time(now, zone),
    )


def checked_id(value: object, name: str) -> str:
    """Many platforms number their users and messages, so a whole number passes as its digits."""
    if type(value) is int and abs(value) < 10**100:
        return str(value)
    if not isinstance(value, str) or not value:
        raise InputError(f"{name} must be a string that is not empty")
    if len(value) > MAX_ID_LENGTH:
        raise LimitError(f"{name} has {len(value):,} characters and the limit is {MAX_ID_LENGTH}: shorten it")
    return value


def _checked_metadata(metadata: object) -> Mapping[str, Any]:
    if not isinstance(metadata, Mapping):
        raise InputError(f"metadata must be an object with keys and values, not {type(metadata).__name__}")
    level: list[Any] = [metadata]
    for _ in range(MAX_METADATA_DEPTH):
        inside = (item for parent in level for item in (parent if isinstance(parent, list) else parent.values()))
        level = list({id(item): item for item in inside if isinstance(item, dict | list)}.values())
        if not level:
            return metadata
    raise LimitError(f"metadata is nested deeper than the limit of {MAX_METADATA_DEPTH} levels")


def checked_time(now: object, zone: tzinfo) -> datetime:
    if now is None:
        return datetime.now(zone)
    try:
        moment = datetime.fromisoformat(now) if isinstance(now, str) else now
    except ValueError:
        moment = None
    if not isinstance(moment, datetime) or not 1900 <= moment.year <= 9000:
        raise InputError("now must be a date and time in the years 1900 to 9000, as in 2027-01-04T19:30:00+09:00")
    return moment.astimezone(zone) if moment.tzinfo else moment.replace(tzinfo=zone)
