import ast
import re
import sys
import tomllib
from importlib import import_module, metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from dialog_nlu.errors import MissingExtraError, needs_extra

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
EXTRAS = PROJECT["optional-dependencies"]

DISTRIBUTION_OF = {"pycrfsuite": "python-crfsuite", "re2": "google-re2", "sklearn": "scikit-learn", "yaml": "pyyaml"}
# Data, and what uvicorn takes up by itself.
USED_WITHOUT_IMPORT = {"ja-ginza", "tzdata", "httptools", "uvloop"}
# The code that may use an extra's libraries.
PLACE_OF = {"build": "build/", "plot": "evaluation/plot.py", "redis": "store/redis/", "server": "server/"}


def names(requirements):
    return {Requirement(requirement).name for requirement in requirements}


def libraries_imported(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import | ast.ImportFrom):
            modules = [node.module] if isinstance(node, ast.ImportFrom) else [alias.name for alias in node.names]
            for top in {module.partition(".")[0] for module in modules} - {*sys.stdlib_module_names, "dialog_nlu"}:
                yield DISTRIBUTION_OF.get(top, top.replace("_", "-"))


def test_the_dependencies_are_exactly_what_is_imported():
    used = set()
    for path in (ROOT / "dialog_nlu").rglob("*.py"):
        place = path.relative_to(ROOT / "dialog_nlu").as_posix()
        allowed = names(PROJECT["dependencies"]).union(
            *(names(EXTRAS[extra]) for extra, start in PLACE_OF.items() if place.startswith(start)),
            ["pytest"] if place.startswith("testing/pytest_") else [],
        )
        imported = set(libraries_imported(path))
        assert imported <= allowed, place
        used |= imported
    declared = names(PROJECT["dependencies"]).union(*(names(EXTRAS[extra]) for extra in PLACE_OF))
    assert declared - used == USED_WITHOUT_IMPORT


def hint_for(extra):
    with pytest.raises(MissingExtraError) as missing, needs_extra("this", extra):
        import_module("a_library_that_is_missing")
    return str(missing.value)


@pytest.mark.parametrize("extra", PLACE_OF)
def test_the_hint_installs_the_extras_libraries_for_this_python(extra):
    python, _, arguments = hint_for(extra).partition(" -m pip install ")
    assert sys.executable in python
    assert names(re.findall(r'"(.*?)"', arguments)) == names(EXTRAS[extra])
    assert "extra ==" not in arguments


def test_the_hint_in_a_clone_that_is_not_installed(monkeypatch):
    monkeypatch.setattr(metadata, "requires", lambda _: metadata.distribution("a-project-that-is-missing"))
    assert hint_for("plot").endswith('pip install ".[plot]"')


def test_a_missing_module_of_our_own_is_not_blamed_on_an_extra():
    with pytest.raises(ModuleNotFoundError), needs_extra("this", "plot"):
        import_module("dialog_nlu.missing")


def test_nothing_tells_users_to_fetch_the_project_by_name():
    by_name = re.compile(r"""install (-\S+ )*["']?dialog.nlu(?!(\[.*?\])? @)""")
    files = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
    files += [path for folder in ("benchmarks", "dialog_nlu", "examples") for path in (ROOT / folder).rglob("*.py")]
    assert [path for path in files if by_name.search(path.read_text("utf-8"))] == []
