"""Putting a bot together from its folder: definition, intent model and actions."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from inspect import signature
from os import PathLike

from dialog_nlu.analyzer import Analyzer
from dialog_nlu.dialogue.actions import Action, load_actions
from dialog_nlu.dialogue.reading.folder import FolderReader
from dialog_nlu.dialogue.reading.problems import TooManyErrors
from dialog_nlu.dialogue.turn import Setup
from dialog_nlu.dialogue.understanding import Understanding
from dialog_nlu.text.suggestions import suggest

Progress = Callable[[str, float], None]
"""Is told the step of training, and the share of it that is done."""


def load_setup(
    path: str | PathLike[str], analyzer: Analyzer, stand_ins: Mapping[str, Action], progress: Progress | None = None
) -> tuple[Setup, FolderReader]:
    """The setup is fit for use only if the reader has noted no error."""
    reader = FolderReader(path, analyzer)
    understanding, actions = Understanding(analyzer), dict(stand_ins)
    entities = None
    with suppress(TooManyErrors), reader.problems.noted():
        # Training can take a while, and a bot with errors will not run.
        if not (reader.problems.errors and reader.intents_file):
            understanding = _understanding(reader, analyzer, progress)
            entities = understanding.entities
    reader.check_references(entities)
    with suppress(TooManyErrors), reader.problems.noted():
        actions = _find_actions(reader, stand_ins)
    return Setup(reader.bot, understanding, actions, None), reader


def _understanding(reader: FolderReader, analyzer: Analyzer, progress: Progress | None) -> Understanding:
    file = reader.intents_file
    if file is None:
        return Understanding(analyzer)
    from dialog_nlu.intents import DEFAULT_THRESHOLD, load_intents

    threshold = reader.bot.intent_threshold
    model = load_intents(file, analyzer, progress)
    return Understanding(analyzer, model, DEFAULT_THRESHOLD if threshold is None else threshold)


def _find_actions(reader: FolderReader, stand_ins: Mapping[str, Action]) -> dict[str, Action]:
    """actions.py is imported only if something is wanted from it."""
    wanted, file = reader.bot.actions, reader.bot.folder / "actions.py"
    written = load_actions(file) if wanted.keys() - stand_ins.keys() and file.exists() else {}
    actions = {**written, **stand_ins}
    for name, place in wanted.items():
        if name not in actions:
            own = [key for key, value in written.items() if "dialog_nlu_actions" in getattr(value, "__module__", "")]
            fix = suggest(name, own) if own else f"write `def {name}(call):` in {file}"
            reader.problems.error(place, f"there is no action {name!r}: {fix}")
        elif not _takes_one_argument(actions[name]):
            reader.problems.error(place, f"the action {name!r} must take one argument: write `def {name}(call):`")
    return {name: actions[name] for name in wanted if name in actions}


def _takes_one_argument(action: Action) -> bool:
    try:
        signature(action).bind(None)
    except TypeError:
        return False
    except ValueError:  # Some built-in callables do not tell.
        pass
    return True
