"""The manual's pages, and the examples in them."""

import re
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])
FENCE = re.compile(r"^ *```(?P<language>\w*)\n(?P<body>.*?)^ *```$", re.DOTALL | re.MULTILINE)

_COMMENT = r"^<!-- (?P<mark>\w+)(?::\s(?P<argument>.*?))?\s-->$"
_PART = re.compile(f"{_COMMENT}|{FENCE.pattern}", FENCE.flags)


class Example(NamedTuple):
    line: int
    language: str
    body: str
    mark: str = ""
    argument: str = ""


def read(page):
    return page.read_text("utf-8")


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def examples_in(text):
    """Each fenced block with the comment before it. A `run` or `stop` comment is a block by itself."""
    marked = ()
    for part in _PART.finditer(text):
        line = text.count("\n", 0, part.start()) + 1
        if part["mark"] == "run":
            yield Example(line, "sh", part["argument"])
        elif part["mark"] == "stop":
            yield Example(line, "", "", "stop")
        elif part["mark"]:
            assert text[part.end() :].lstrip().startswith("```"), f"line {line}: no block follows this comment"
            marked = (part["mark"], part["argument"] or "")
        else:
            yield Example(line, part["language"], part["body"], *marked)
            marked = ()


def links_in(text):
    prose = re.sub(r"`[^`\n]*`|<!--.*?-->", "", FENCE.sub("", text), flags=re.DOTALL)
    return re.findall(r"\]\(([^)\s]+)\)", prose)
