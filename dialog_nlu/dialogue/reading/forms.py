"""Reading forms."""

from dialog_nlu.dialogue import schema
from dialog_nlu.dialogue.definition import NOT_UNDERSTOOD, Form, FormSlot, Rejection, Response, RuleSet, fixed
from dialog_nlu.dialogue.reading.problems import entries, items, name_in, names_in, place_of
from dialog_nlu.dialogue.reading.references import Names
from dialog_nlu.dialogue.reading.responses import check_name
from dialog_nlu.dialogue.reading.rules import RuleReader, type_in
from dialog_nlu.text.normalize import lookup_key
from dialog_nlu.text.yaml_files import Node

MAX_WORDING = 1000

_DEFAULTS = {
    "cancelled": fixed("わかりました。取りやめます。"),
    "corrected": fixed("{value}に変更しました。"),
    "denied": fixed("どこを変更しますか？"),
    "restarted": fixed("最初からやり直します。"),
    "undecided": fixed("どれか一つに決めていただけますか。"),
    "fallback": NOT_UNDERSTOOD,
}


def read_form(reader: RuleReader, name: str, node: Node) -> Form:
    keys = reader.problems.keys(node, "a form", schema.FORM)
    if not entries(keys, "slots"):
        raise node.error("a form needs `slots`, as in `date: {type: date, ask: いつですか？}`")
    types: dict[str, str] = {}  # Filled as the slots are read, and used only after that.
    names = Names(frozenset(entries(keys, "slots")), types=types)
    slots = {}
    for slot_name, slot_node in entries(keys, "slots").items():
        with reader.problems.noted():
            slots[slot_name] = _read_slot(reader, slot_name, slot_node, f"{name}:{slot_name}", names)
            types[slot_name] = slots[slot_name].type_name

    def remark(key: str) -> Response:
        return reader.optional_response(keys, key, name, names) or _DEFAULTS[key]

    def message(key: str, *more_names: str) -> Response | None:
        visible = Names(names.slots.union(more_names))
        return (
            reader.responses.short(keys[key], key, f"{name}:{key}", visible, schema.MESSAGES) if key in keys else None
        )

    return Form(
        name,
        place_of(node),
        slots,
        frozenset(n for n, s in slots.items() if not (s.is_list or any(map(s.competes_with, slots.values())))),
        reader.rules(keys, RuleSet(), name, names),
        message("confirm"),
        reader.responses.response(keys, f"{name}:say", names, names.slots),
        reader.patterns(keys, "cancel") if "cancel" in keys else None,
        remark("cancelled"),
        message("corrected", "value") or _DEFAULTS["corrected"],
        remark("denied"),
        remark("restarted"),
        remark("undecided"),
        remark("fallback"),
    )


def _read_slot(reader: RuleReader, name: str, node: Node, key: str, names: Names) -> FormSlot:
    check_name(name, node)
    keys = reader.problems.keys(node, "a form's slot", schema.FORM_SLOT)
    if "type" not in keys:
        raise node.error(f"the slot {name!r} needs a type, such as date, number:人, food or text")
    is_optional = "optional" in keys and keys["optional"].flag("optional")
    if not (items(keys, "ask") or is_optional):
        raise node.error(f"the slot {name!r} needs `ask`, with its question, or `optional: true`")
    type_name, is_list = type_in(keys["type"])
    question = {"say": keys["ask"]} if items(keys, "ask") else {}
    if "buttons" in keys:
        question["buttons"] = keys["buttons"]
    patterns = reader.patterns(keys, "when")
    for pattern, pattern_node in zip(patterns, items(keys, "when"), strict=True):
        if name not in pattern.slots:
            raise pattern_node.error(f"the pattern must hold the slot itself, as in {{{name}:{type_name}}}から")
    return FormSlot(
        name,
        place_of(node),
        None if type_name == "yes_no" else reader.slot_type(keys["type"], type_name),
        is_list,
        is_optional,
        reader.responses.response(question, key, names) if "say" in question else None,
        "。".join(item.text(what) for what in ("ask", "label") for item in items(keys, what))[:MAX_WORDING],
        reader.responses.condition(keys, names),
        patterns,
        tuple(lookup_key(name_in(label, "label")) for label in names_in(keys, "label", "label")),
        tuple(_read_rejection(reader, item, f"{key}/{n}", names) for n, item in enumerate(items(keys, "reject"))),
    )


def _read_rejection(reader: RuleReader, node: Node, key: str, names: Names) -> Rejection:
    keys = reader.problems.keys(node, "reject", schema.REJECTION)
    condition = reader.responses.condition(keys, names._replace(anything="do" in keys))
    if condition is None:
        raise node.error("reject needs an `if`, as in {if: people > 8, say: 8名様までです。}")
    return Rejection(condition, reader.responses.response(keys, key, names))
