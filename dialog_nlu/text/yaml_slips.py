"""The slips that people make in YAML: mending those that can mean one thing only, and advice for the rest."""

import re

from dialog_nlu.errors import FileError

QUOTE_IT = 'put the text in quotes, as in "{dish}、おいしそうですね。"'

_LINE = re.compile(r"(?P<indent>[ \t　]*)(?P<dashes>(?:[-－](?:[ 　]+|$))*)(?P<rest>.*)")
_KEY = re.compile(r"""(?P<name>"[^"]*"|[^\s:："“”＂'\[{#][^:：]*)(?P<colon>[:：][ \t　\xa0]*)(?P<value>.*)""")
_CURLY = r"""[“”＂](?P<text>[^“”＂"\\]*+)[“”＂]"""
_CURLY_VALUE = re.compile(rf"{_CURLY}(?P<comment> +#.*|\s*)")
_QUOTED = r""""(?:[^"\\]|\\.)*+"?|'[^']*+'?"""
_FLOW_KEY = re.compile(rf"{_QUOTED}|(?P<key>[{{,] ?[a-z_]++)：")
_CURLY_ITEM = re.compile(rf"{_QUOTED}|(?:(?<=[\[,])|(?<=[\[,:] )){_CURLY}(?= ?[,\]}}])")
_SWALLOWED = re.compile(r" *(?:(?P<bullet>[-－ー−‐–—・•](?!\d))|[a-z_]+：)")
# What a line that YAML refuses may look like, the likeliest cause first.
_ADVICE = (
    ("^```", "remove the ``` lines"),
    (r"[、，] ?[a-z_]+[:：]", "separate keys with an ASCII comma"),
    (r"^ *- \[[^\[\]]*\][({\[]", "a sentence with entities belongs under `examples: |`, with the bar"),
    (
        r"[:-] +[\[{*&!%@`]|\[\{|, *\{|: .*: ",
        f"close each bracket, and if a text has [ ], {{ }} or ': ' in it, {QUOTE_IT}",
    ),
)


def advice_for(line: str) -> str:
    general = "check the indentation, the quotes, and the space after each colon and dash"
    return next((advice for pattern, advice in _ADVICE if re.search(pattern, line)), general)


def refuse_swallowed(lines: list[str], first: int, last: int, path: str) -> None:
    """YAML joins these lines of an unquoted text, even one that was meant as an item or a key."""
    for index, line in enumerate(lines[first : last + 1], first):
        if found := _SWALLOWED.match(line):
            fix = (
                "start each item with `- `, one below the other"
                if found["bullet"]
                else "line it up with the other keys"
            )
            raise FileError(path, index + 1, f"is read as part of a text: {fix}, or put the text in quotes")


def mend_punctuation(lines: list[str], path: str) -> list[str]:
    """Give YAML's own colons, dashes and quotes their ASCII form where an input method made them full-width."""
    text_column = None  # Lines indented beyond it continue a value, and are left as they are.
    for index, line in enumerate(lines):
        indent, dashes, rest = _LINE.findall(line)[0]
        if text_column is not None and len(line) - len(line.lstrip(" ")) > text_column:
            continue
        if not dashes and (not rest or rest[0] in "#＃"):
            lines[index] = rest and f"{' ' * min(len(indent), text_column or 0)}#{rest[1:]}"
            continue
        if indent.strip(" "):
            raise FileError(path, index + 1, "is indented with a tab or a full-width space: use ordinary spaces")
        lead = indent + dashes.replace("－", "-").replace("　", " ")
        key = _KEY.fullmatch(rest)
        plain = key and key["colon"][0] == ":" and (key["colon"][1:2] == " " or not key["value"])
        # `- 注意：…` and `- https://…` are texts; `- id：…` is a key.
        if key and (plain or _is_mistyped_key(key, in_list=bool(dashes))):
            value = key["value"]
            rest = f"{key['name']}: {_mend_value(value)}"
            text_column = len(lead) if value and value[0] != "#" else None
        else:
            text_column = len(indent) if rest and (dashes or rest[0] != "-") else None
            rest = _mend_value(rest)
        lines[index] = lead + rest
    return lines


def _is_mistyped_key(key: re.Match[str], in_list: bool) -> bool:
    return key["colon"] != ":" and (not in_list or bool(re.fullmatch("[a-z_]+", key["name"])))


def _mend_value(value: str) -> str:
    if not value.startswith(("{", "[")):
        found = _CURLY_VALUE.fullmatch(value)
        return f'"{found["text"]}"{found["comment"].rstrip()}' if found else value
    if "：" in value and "{" in value[:3]:  # In a list of texts, `tel：…` is one of them.
        value = _FLOW_KEY.sub(lambda found: f"{found['key']}: " if found["key"] else found[0], value)
    if re.search("[“”＂]", value):
        value = _CURLY_ITEM.sub(lambda found: found[0] if found["text"] is None else f'"{found["text"]}"', value)
    return value
