"""Intents and entities, learned from the examples of a bot's nlu.yml."""

from collections.abc import Callable
from os import PathLike

from dialog_nlu.analyzer import Analyzer
from dialog_nlu.collector import collector_paused
from dialog_nlu.intents import cache
from dialog_nlu.intents.model import IntentModel
from dialog_nlu.intents.nlu_file import read_training_data
from dialog_nlu.intents.result import DEFAULT_THRESHOLD, Entity, ParseResult, RankedIntent
from dialog_nlu.text.files import read_text
from dialog_nlu.text.yaml_files import MAX_YAML_BYTES, parse_yaml

__all__ = ["DEFAULT_THRESHOLD", "Entity", "IntentModel", "ParseResult", "Progress", "RankedIntent", "load_intents"]

Progress = Callable[[str, float], None]
"""Is told the current step of training, and the share of all the work that is done."""


def load_intents(path: str | PathLike[str], analyzer: Analyzer, progress: Progress | None = None) -> IntentModel:
    """The model for an nlu.yml, from the cache or newly trained. Teach the analyser the bot's words first."""
    text = read_text(path, MAX_YAML_BYTES)
    key = cache.cache_key(text, analyzer)
    parts = cache.load(key)
    if parts is None:
        data = read_training_data(parse_yaml(text, str(path)))
        report = progress or (lambda step, done: None)
        report("Starting", 0.0)
        from dialog_nlu.intents.training import train  # scikit-learn takes a second to import.

        with collector_paused():
            parts = train(data, analyzer, report)
        cache.save(key, parts)
        report("Done", 1.0)
    return IntentModel(parts)
