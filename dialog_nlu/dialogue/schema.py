"""The JSON Schema of bot.yaml. The reader takes the allowed keys from here, so the two cannot drift apart."""

import json
from typing import Any

_Schema = dict[str, Any]

# Scalars are read as text, but an editor takes `yes` and `10` for a boolean and a number.
_TEXT: _Schema = {"type": ["string", "number", "boolean"]}


def _ref(name: str) -> _Schema:
    return {"$ref": f"#/definitions/{name}"}


def _one_or_more(item: _Schema) -> _Schema:
    return {"anyOf": [item, {"type": "array", "items": item}]}


def _named(item: _Schema) -> _Schema:
    return {"type": "object", "additionalProperties": item}


def _object(keys: dict[str, _Schema], *required: str) -> _Schema:
    return {"type": "object", "properties": keys, "additionalProperties": False, "required": list(required)}


def _key(description: str, schema: _Schema = _TEXT) -> _Schema:
    return {"description": description, **({"allOf": [schema]} if "$ref" in schema else schema)}


_TEXTS, _RESPONSE, _FLAG = _ref("texts"), _ref("response"), {"type": "boolean"}
_RULES = {"type": "array", "items": _ref("rule")}
_IF = {"if": _key('A condition, as in dish.confidence >= 0.6 and meal == "昼".', _TEXTS)}
_DO = {"do": _key("A function in actions.py.")}

BUTTON = {"title": _key("What the button shows."), "payload": _key('What it sends: text, or /intent{"slot": "value"}.')}
MESSAGE = {
    "say": _key("The reply, or a list of variants that take turns.", _TEXTS),
    "buttons": _key("Buttons under the reply.", _one_or_more({"anyOf": [_TEXT, _object(BUTTON, "title")]})),
    "custom": _key("Any data for the client, such as a hand-off.", {"type": "object"}),
}
MESSAGES = {**MESSAGE, "then": _key("Further messages.", _one_or_more({"anyOf": [_TEXTS, _object(MESSAGE)]}))}
_OUTCOME = {
    **MESSAGES,
    "set": _key("Variables to keep for the conversation; null forgets one.", {"type": "object"}),
    "goto": _key("The state or form to go to."),
}
CASE = {**_IF, **_OUTCOME, "ask": _key("In a form's cases: the slots to ask for again.", _TEXTS)}
RESPONSE = {
    **_DO,
    **_OUTCOME,
    "cases": _key("The first whose condition holds replaces say and goto.", {"type": "array", "items": _ref("case")}),
}
RULE = {
    "id": _key("A name for tests and logs; by default the first pattern or intent."),
    "when": _key("One pattern or a list, as in {dish:food}を食べた.", _TEXTS),
    "intent": _key("One intent or a list: from nlu.yml, from a payload, or affirm, deny or cancel.", _TEXTS),
    "unless": _key("Patterns that keep the rule from applying.", _TEXTS),
    **_IF,
    "slots": _key("Slots with their types, taken from anywhere in the utterance.", _named(_TEXT)),
    "priority": _key("The higher wins; 0 by default.", {"type": "number"}),
    "once": _key("Apply only once in a conversation.", _FLAG),
    "samples": _key("Utterances that `check` expects to reach this rule.", _TEXTS),
    **RESPONSE,
    "next": _key("Rules for the answer to this rule, which see its slots.", {"anyOf": [_RULES, _ref("state")]}),
}
STATE = {
    **MESSAGES,
    "expect": _key("The type of a bare answer, such as food."),
    "turns": _key("The state lapses after this many utterances.", {"type": "integer", "minimum": 1}),
    "rules": _key("Rules that come before the global ones.", _RULES),
    "fallback": _key("The reply when no rule applies in this state.", _RESPONSE),
}
REJECTION = {**_DO, **_IF, **MESSAGES}
FORM_SLOT = {
    "type": _key("A slot type, as in date, number:人, food+ or yes_no."),
    "ask": _key("The question, or a list of variants.", _TEXTS),
    "buttons": MESSAGE["buttons"],
    "optional": _key("The user may decline its question; without `ask`, it is never asked for.", _FLAG),
    **_IF,
    "when": _key("Patterns that tell this slot from others of its type, as in {from:place}から.", _TEXTS),
    "label": _key("What users call the slot, as in 人数を変更したい.", _TEXTS),
    "reject": _key("Conditions under which a value is refused.", _one_or_more(_object(REJECTION, "if"))),
}
FORM = {
    "slots": _key("What the form collects, in the order of asking.", _named(_object(FORM_SLOT, "type"))),
    "confirm": _key("The question to which the user must say yes.", {"anyOf": [_TEXTS, _object(MESSAGES)]}),
    **RESPONSE,
    "rules": _key("Rules that apply only while the form runs.", _RULES),
    "cancel": _key("Patterns that end the form, in place of the usual phrases.", _TEXTS),
    "cancelled": _key("The reply when the form is cancelled.", _RESPONSE),
    "corrected": _key("The reply when a value is changed to {value}.", _TEXTS),
    "denied": _key("The reply to a no at the confirmation.", _RESPONSE),
    "restarted": _key("The reply when the user starts the form again.", _RESPONSE),
    "undecided": _key("The reply to several values for a slot that takes one.", _RESPONSE),
    "fallback": _key("Said before the question is repeated.", _RESPONSE),
}
_WORDS = {"anyOf": [_TEXT, {"type": "array", "items": {"anyOf": [_TEXT, _named(_TEXTS)]}}]}
CATEGORY = {
    "words": _key("Its words; `唐揚げ: [からあげ, ザンギ]` gives a canonical form its other forms.", _WORDS),
    "like": _key("The built-in category of which it is a kind."),
    "closed": _key("Take the listed words only.", _FLAG),
}
PART = {
    "format": _key("The version of the file format.", {"const": 1}),
    "categories": _key("The bot's own categories.", _named({"anyOf": [_WORDS, _object(CATEGORY)]})),
    "regexes": _key("Slot types given by a regular expression.", _named(_TEXT)),
    "variables": _key("Variables with their first values.", {"type": "object"}),
    "rules": _key("Rules that apply in every state.", _RULES),
    "states": _key("States by name. A conversation begins in `start`.", _named(_ref("state"))),
    "forms": _key("Forms by name.", _named(_object(FORM, "slots"))),
}
BOT = {
    **PART,
    "include": _key("Further files in the bot's folder, as in rules/*.yaml.", _TEXTS),
    "fallback": _key("The reply when no rule applies.", _RESPONSE),
    "error": _key("The reply when an action fails.", {"anyOf": [_TEXTS, _object(MESSAGES)]}),
    "timezone": _key("In which dates and times are read; Asia/Tokyo by default."),
    "expires": _key("How long an idle conversation is kept, as in 30m, 24h or 7d."),
    "intent_threshold": _key("Below it, an intent counts as none.", {"type": "number", "minimum": 0, "maximum": 1}),
}


def schema_text() -> str:
    return json.dumps(_bot_schema(), ensure_ascii=False, indent=1) + "\n"


def _bot_schema() -> _Schema:
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A dialog-nlu bot",
        **_object(BOT),
        "definitions": {
            "texts": _one_or_more(_TEXT),
            "response": {"anyOf": [_TEXTS, _object(RESPONSE)]},
            "case": _object(CASE),
            "rule": _object(RULE),
            "state": {**_object(STATE), "type": ["object", "null"]},
        },
    }
