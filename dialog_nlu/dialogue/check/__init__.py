"""Finding the mistakes in a bot: those that stop it loading, and those that it would run with."""

from contextlib import suppress
from os import PathLike

from dialog_nlu.dialogue.check.conditions import check_conditions
from dialog_nlu.dialogue.check.files import check_files
from dialog_nlu.dialogue.check.forms import check_forms
from dialog_nlu.dialogue.check.names import check_names
from dialog_nlu.dialogue.check.rules import check_rules
from dialog_nlu.dialogue.loading import Progress, load_setup
from dialog_nlu.dialogue.reading.folder import analyzer_for
from dialog_nlu.dialogue.reading.problems import Problem, TooManyErrors
from dialog_nlu.errors import FileError


def check_bot(path: str | PathLike[str], progress: Progress | None = None) -> list[Problem]:
    """Every problem found, by file and line. No action is run."""
    try:
        setup, reader = load_setup(path, analyzer_for(path), {}, progress)
    except FileError as error:
        return [Problem(error.path, error.line, "error", error.problem)]
    problems = reader.problems
    # With a rule missing because of an error, these would mostly report that error's echoes.
    if not problems.errors:
        with suppress(TooManyErrors):
            check_files(reader)
            check_names(setup, reader)
            check_conditions(reader)
            check_forms(setup, problems)
            check_rules(setup, problems)
    return sorted({*problems.errors, *problems.warnings}, key=lambda found: (found.path, found.line or 0, found[2:]))
