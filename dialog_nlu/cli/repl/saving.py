"""/save: the chat as a script."""

from itertools import count
from pathlib import Path

from dialog_nlu.cli.repl.session import Session
from dialog_nlu.dialogue.bot import SMALL_TALK
from dialog_nlu.errors import FileError, InputError
from dialog_nlu.testing.discovery import FOLDER, SUFFIX, is_script_name
from dialog_nlu.testing.recording import transcript_text
from dialog_nlu.testing.report import case_of
from dialog_nlu.testing.runner import run_script
from dialog_nlu.testing.script import parse_script
from dialog_nlu.text.writing import writing


def save_chat(session: Session, name: str) -> str:
    """Write a new script, play it to a freshly loaded bot, and say how that went."""
    if not session.transcript:
        raise InputError("there is nothing to save yet: say something first")
    path = _path(session.bot.folder, name)
    text = transcript_text(session.transcript, session.seed)
    with writing(path):
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("x", encoding="utf-8") as file:
                file.write(text)
        except FileExistsError as error:
            raise FileError(error.filename, None, "exists already: give another name, as in /save booking2") from error
    try:
        failure = case_of(run_script(session.fresh_bot(), parse_script(text, path))[0]).failure
    except FileError as error:
        failure = str(error)
    if failure:
        cause = "a script starts a new conversation with the bot's files as they are now, and has no taught words"
        return f"Saved {path}, but it does not pass: {cause}.\n{failure}"
    return f"Saved {path}."


def _path(bot_folder: Path, name: str) -> Path:
    """A bare name goes in the bot's tests/, except for the bundled bot, whose folder is the installed package's."""
    folder = Path() if bot_folder.resolve() == SMALL_TALK.resolve() else bot_folder / FOLDER
    if not name:
        return next(path for number in count(1) if not (path := folder / f"chat-{number}{SUFFIX}").exists())
    path = Path(name if is_script_name(Path(name)) else name + SUFFIX)
    if path.name == name.removesuffix(path.suffix) + path.suffix:
        return folder / path
    return Path.home() / Path(*path.parts[1:]) if path.parts[0] == "~" else path
