from pathlib import Path

import pytest

from dialog_nlu import Analyzer
from dialog_nlu.intents import load_intents


@pytest.fixture(scope="session")
def analyzer():
    return Analyzer()


@pytest.fixture(scope="session")
def sample():
    return Path(__file__).with_name("nlu.yml")


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("DIALOG_NLU_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache" / "intents"


@pytest.fixture(scope="session")
def parse(analyzer, sample):
    model = load_intents(sample, analyzer)
    return lambda text: model.parse(analyzer.analyze(text))


@pytest.fixture
def nlu_file(tmp_path):
    """Writes an nlu.yml from the examples of each intent, and any further lines."""

    def write(more="", **intents):
        blocks = (
            f"- intent: {name}\n  examples: |\n    - " + "\n    - ".join(lines) for name, lines in intents.items()
        )
        (tmp_path / "nlu.yml").write_text("\n".join(("nlu:", *blocks, more)), encoding="utf-8")
        return tmp_path / "nlu.yml"

    return write
