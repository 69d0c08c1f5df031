"""What a failed dialogue looks like, to a person and to a CI server."""

import re
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from typing import NamedTuple
from xml.etree import ElementTree

from dialog_nlu.testing.checks import Mismatch
from dialog_nlu.testing.runner import Outcome
from dialog_nlu.testing.script import entry

_NOT_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


class Case(NamedTuple):
    """A dialogue, or a file that could not be read."""

    path: str
    name: str
    line: int | None
    failure: str | None
    is_error: bool = False
    seconds: float = 0.0


def case_of(outcome: Outcome) -> Case:
    failure = None if outcome.passed else "\n".join(_failure(outcome))
    name, line = outcome.dialogue.name, outcome.dialogue.line
    return Case(str(outcome.script.path), name, line, failure, seconds=outcome.seconds)


def _failure(outcome: Outcome) -> Iterator[str]:
    """Only the first turn that differs is shown: the later ones mostly follow from it."""
    path = outcome.script.path
    differing = [played for played in outcome.played if played.mismatches]
    if differing:
        turn, _, mismatches = differing[0]
        yield f"{path}:{turn.sent.number}: the reply differs (- script, + bot)"
        yield f"  {entry(turn.sent.key, turn.sent.written)}"
        for mismatch in mismatches:
            yield from _diff(mismatch)
        yield from (f"  why: {reason}" for reason in outcome.why)
    if differing[1:]:
        yield f"  also differing: line {', '.join(str(played.turn.sent.number) for played in differing[1:])}"
    if outcome.problem:
        yield str(outcome.problem)
    elif outcome.checks_nothing:
        yield f"{path}:{outcome.dialogue.line}: this dialogue checks nothing: add `bot:` lines, or run with --update"


def _diff(mismatch: Mismatch) -> Iterator[str]:
    key, name = mismatch.lines[0].key, mismatch.lines[0].name
    expected, actual = [line.written for line in mismatch.lines], mismatch.actual or []
    for change, start, end, actual_start, actual_end in SequenceMatcher(None, expected, actual).get_opcodes():
        yield from (f"{' ' if change == 'equal' else '-'} {entry(key, value, name)}" for value in expected[start:end])
        if change != "equal":
            yield from (f"+ {entry(key, value, name)}" for value in actual[actual_start:actual_end])
    if mismatch.note:
        yield f"+ {mismatch.note}"


def junit_xml(cases: Iterable[Case]) -> bytes:
    """One suite for each file."""
    by_path: dict[str, list[Case]] = {}
    for case in cases:
        by_path.setdefault(_legal(case.path), []).append(case)
    root = ElementTree.Element("testsuites", _totals([case for suite in by_path.values() for case in suite]))
    for path, members in by_path.items():
        suite = ElementTree.SubElement(root, "testsuite", _totals(members), name=path)
        for case in members:
            about = {"classname": path, "name": _legal(case.name), "file": path, "time": f"{case.seconds:.3f}"}
            element = ElementTree.SubElement(suite, "testcase", about | ({"line": str(case.line)} if case.line else {}))
            if case.failure:
                text = _legal(case.failure)
                tag = "error" if case.is_error else "failure"
                ElementTree.SubElement(element, tag, message=text.partition("\n")[0]).text = text
    ElementTree.indent(root)
    xml: bytes = ElementTree.tostring(root, "utf-8", xml_declaration=True)
    return xml + b"\n"


def _totals(cases: list[Case]) -> dict[str, str]:
    errors = sum(case.is_error for case in cases)
    failures = sum(case.failure is not None for case in cases) - errors
    seconds = sum(case.seconds for case in cases)
    return {"tests": str(len(cases)), "failures": str(failures), "errors": str(errors), "time": f"{seconds:.3f}"}


def _legal(text: str) -> str:
    return _NOT_XML.sub("\ufffd", text)
