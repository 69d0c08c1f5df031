"""A bot's states and forms as a graph."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from dialog_nlu.dialogue.definition import START, Definition, Response

_LABELS_SHOWN = 4


class Edge(NamedTuple):
    source: str | None
    """None for any state."""
    target: str
    label: str


def edges(bot: Definition) -> Iterator[Edge]:
    responses: list[tuple[str | None, str, Response | None]] = [(None, "fallback", bot.fallback)]
    responses += [(rule.state, rule.id, rule.response) for rule in bot.rules.values()]
    responses += [(state.name, "fallback", state.fallback) for state in bot.states.values()]
    for form in bot.forms.values():
        remarks = {"done": form.completion, "cancelled": form.cancelled, "denied": form.denied}
        responses += [(form.name, label, remark) for label, remark in (remarks | {"fallback": form.fallback}).items()]
    for source, label, response in responses:
        for branch in response.branches() if response else ():
            if branch.goto:
                yield Edge(source, branch.goto, label)


def reachable(bot: Definition) -> set[str]:
    targets = defaultdict(list)
    for source, target, _ in edges(bot):
        targets[source or START].append(target)
    reached, waiting = set(), [START]
    while waiting:
        if (name := waiting.pop()) not in reached:
            reached.add(name)
            waiting += targets[name]
    return reached


def mermaid(bot: Definition) -> str:
    """A Mermaid flowchart. A dotted line is a way back that no goto names."""
    ids = {name: f"n{number}" for number, name in enumerate(dict.fromkeys([START, *bot.states, *bot.forms]))}
    labels: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)
    for source, target, label in edges(bot):
        labels[ids[source] if source else "any", ids[target]][label] = None
    lines = ["flowchart TD", f'    {ids[START]}(["{START}"])']
    lines += [f'    {ids[name]}["{_escaped(name)}"]' for name in bot.states if name != START]
    for name, form in bot.forms.items():
        lines.append(f'    {ids[name]}[["{_escaped(name)}<br>{_escaped(", ".join(form.slots))}"]]')
    if any(source == "any" for source, _ in labels):
        lines.append('    any{{"any state"}}')
    for (source_id, target_id), names in labels.items():
        shown = ", ".join(list(names)[:_LABELS_SHOWN]) + (", …" if len(names) > _LABELS_SHOWN else "")
        lines.append(f'    {source_id} -->|"{_escaped(shown)}"| {target_id}')
    returns = {name: "done" for name, form in bot.forms.items() if not form.completion.goto}
    returns |= {name: f"lapses after {state.turns}" for name, state in bot.states.items() if state.turns}
    has_one_home = all(state.turns or name == START for name, state in bot.states.items())
    if returns and not has_one_home:
        lines.append('    back{{"the earlier state"}}')
    lines += [
        f'    {ids[name]} -.->|"{why}"| {ids[START] if has_one_home else "back"}' for name, why in returns.items()
    ]
    return "\n".join(lines)


def _escaped(text: str) -> str:
    return re.sub(r'["#&<>`|\x00-\x1f]', lambda found: f"#{ord(found[0])};", text)
