"""Messages that name their intent, as buttons send them: `/book{"people": 2}`."""

import json
import re
from typing import Any, NamedTuple

_PAYLOAD = re.compile(r"\s*/(?P<intent>[\w./+-]++)(?:@[\d.]+)?\s*+(?P<slots>\{.*)?", re.DOTALL)


class Payload(NamedTuple):
    intent: str
    slots: dict[str, Any] | None
    """None if what follows the intent is not a JSON object."""

    def __str__(self) -> str:
        return f"/{self.intent}{json.dumps(self.slots, ensure_ascii=False) if self.slots else ''}"


def parse_payload(text: str) -> Payload | None:
    """None for ordinary text."""
    found = _PAYLOAD.fullmatch(text)
    if found is None:
        return None
    try:
        return Payload(found["intent"], json.loads(found["slots"] or "{}"))
    except (ValueError, RecursionError):
        return Payload(found["intent"], None)
