from pathlib import Path

import pytest

from dialog_nlu.dialogue.patterns import PatternIndex, compile_pattern, explain, match


def probes():
    pattern = None
    for line in (Path(__file__).parent / "data/grammar.txt").read_text(encoding="utf-8").splitlines():
        if "\t" in line:
            yield pattern, *line.split("\t")
        elif line and not line.startswith("#"):
            pattern = line


def outcome(found):
    if found is None:
        return "-"
    lists = {name: value if isinstance(value, list) else [value] for name, value in found.slots.items()}
    return ",".join(f"{name}={'/'.join(str(slot.value) for slot in slots)}" for name, slots in lists.items()) or "+"


@pytest.mark.parametrize(("source", "text", "expected"), list(probes()))
def test_probe(types, say, source, text, expected):
    pattern, utterance = compile_pattern(source, types), say(text)
    found, miss = match(pattern, utterance), explain(pattern, utterance)
    assert outcome(found) == expected, miss
    assert (miss is None) == (found is not None)
    index = PatternIndex()
    index.add(pattern, "rule")
    assert index.matches(say(text)) == ([("rule", found)] if found else [])
