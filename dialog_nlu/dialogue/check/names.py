"""Finding names that nothing gives, uses or reaches."""

import re

from dialog_nlu.dialogue.definition import BUILTIN_INTENTS, Definition
from dialog_nlu.dialogue.graph import reachable
from dialog_nlu.dialogue.reading.folder import FolderReader
from dialog_nlu.dialogue.reading.problems import Problems
from dialog_nlu.dialogue.turn import Setup
from dialog_nlu.lexicon.categories import categories
from dialog_nlu.text.files import read_text
from dialog_nlu.text.suggestions import suggest


def check_names(setup: Setup, reader: FolderReader) -> None:
    _check_categories_and_intents(setup, reader)
    _check_results(reader)
    _check_reachable(setup.bot, reader.problems)


def _check_categories_and_intents(setup: Setup, reader: FolderReader) -> None:
    references, warn = reader.references, reader.problems.warn
    used_types = {part for name in references.types for part in name.split("|")}
    for name, place in reader.vocabulary.undeclared.items():
        if name not in used_types:
            hint = suggest(name, {*categories(), *setup.bot.categories} - {name})
            warn(place, f"the category {name!r} is neither declared nor used in bot.yaml: {hint}")
    sent = {intent for intent, _ in references.payloads}
    intents = {*BUILTIN_INTENTS, *setup.understanding.intents, *sent}
    for intent, place in references.intents:
        if intent not in intents:
            warn(place, f"neither nlu.yml nor a button has the intent {intent!r}: {suggest(intent, intents)}")
    handled = {*BUILTIN_INTENTS, *(intent for intent, _ in references.intents)}
    for intent, button in references.payloads:
        if button and intent not in handled:
            warn(button, f"no rule has the intent {intent!r} that this button sends: {suggest(intent, handled)}")


def _check_results(reader: FolderReader) -> None:
    """What an action returns cannot be known without running it, but a name that its source lacks is suspect."""
    written: set[str] = set()
    for file in reader.bot.folder.glob("*.py") if reader.references.results else ():
        with reader.problems.noted():
            written.update(re.findall(r"\w+", read_text(file)))
    for name, slots, place in reader.references.results:
        if name not in written:
            hint = suggest(name, slots | written)
            fix = hint if hint.endswith("?") else "have the action return it"
            reader.problems.warn(place, f"{name!r} is no slot or variable, and actions.py never mentions it: {fix}")


def _check_reachable(bot: Definition, problems: Problems) -> None:
    reached = reachable(bot)
    for kind, places in (("state", bot.states), ("form", bot.forms)):
        for name, found in places.items():
            if name not in reached and not getattr(found, "is_follow_up", False):
                problems.warn(found.place, f"the {kind} {name!r} cannot be reached: give a rule `goto: {name}`")
