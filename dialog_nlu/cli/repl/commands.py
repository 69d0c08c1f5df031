"""What a line does: it is a slash command, or else an utterance. A new command is a function and a row in COMMANDS."""

import re
from collections.abc import Callable
from typing import NamedTuple

from dialog_nlu.cli.repl.screen import Screen
from dialog_nlu.cli.repl.session import Session
from dialog_nlu.errors import DialogNLUError, InputError
from dialog_nlu.store.records import word_key
from dialog_nlu.text.normalize import check_text, lookup_key
from dialog_nlu.text.suggestions import suggest

# An IME left on types ／ｗｈｙ. What has a brace after its name is a payload, and /(^o^)\ is a face.
_COMMAND = re.compile(r"\s*[/／]([A-Za-zＡ-Ｚａ-ｚ][\w-]*)(?:\s+(?![{\s])(.*)|\s*)", re.DOTALL)
_WORDS_LISTED = 20


class Quit(Exception):
    """The user has ended the chat."""


class Command(NamedTuple):
    run: Callable[[Session, Screen, str], None]
    """Is given the rest of the line."""
    arguments: str
    summary: str


def take_line(session: Session, screen: Screen, line: str) -> None:
    """A mistake is shown, and the chat goes on."""
    try:
        found = _COMMAND.fullmatch(check_text(line, "the line"))
        if found is None:
            screen.reply(session.send(re.sub(r"^//(?=\w)", "/", line)))
            return
        name, rest = lookup_key(found[1]), (found[2] or "").strip()
        if name not in COMMANDS:
            raise InputError(f"there is no command /{name}: {suggest(name, COMMANDS)} (//{name} sends it to the bot)")
        if rest and not COMMANDS[name].arguments:
            raise InputError(f"/{name} takes nothing after it")
        COMMANDS[name].run(session, screen, rest)
    except DialogNLUError as error:
        screen.problem(str(error))


def _why(session: Session, screen: Screen, _: str) -> None:
    if not session.transcript:
        raise InputError("there is no reply to explain yet: say something first")
    from dialog_nlu.cli.repl.reports import why_report

    screen.report(why_report(session.bot, session.transcript[-1].reply))


def _words(session: Session, screen: Screen, _: str) -> None:
    session.bot.sync.flush()
    words = session.bot.store.words.unknown()
    lines = [f"{w.word}  {w.category} {w.confidence:.0%}  ×{w.times}" for w in words[:_WORDS_LISTED]]
    if len(words) > _WORDS_LISTED:
        lines.append(f"and {len(words) - _WORDS_LISTED:,} more")
    screen.note("\n".join(lines) or "No unknown words are waiting.")


def _teach(session: Session, screen: Screen, rest: str) -> None:
    bot = session.bot
    bot.sync.flush()
    guess = next((word for word in bot.store.words.unknown() if word.key == word_key(rest)), None)
    parts = [guess.word, guess.category] if guess else rest.rsplit(maxsplit=1)
    if len(parts) < 2:
        raise InputError("give a word and its category, as in /teach マリトッツォ food")
    word, category = parts
    canonical = bot.store.words.canonical_of(word_key(word))
    screen.note(f"{word} is {bot.teach(word, category, canonical)}.")


def _forget(session: Session, screen: Screen, word: str) -> None:
    bot = session.bot
    bot.sync.flush()
    words = bot.store.words
    if not any(listed.key == word_key(word) for kind in (words.taught(), words.unknown()) for listed in kind):
        raise InputError("give a word that was taught, or that /words lists, as in /forget マリトッツォ")
    words.forget([word_key(word)])
    bot.sync.refresh(now=True)
    screen.note(f"Forgot {word}.")


def _save(session: Session, screen: Screen, name: str) -> None:
    from dialog_nlu.cli.repl.saving import save_chat

    screen.note(save_chat(session, name))


def _reset(session: Session, screen: Screen, _: str) -> None:
    session.reset()
    screen.note("A new conversation begins.")


def _reload(session: Session, screen: Screen, _: str) -> None:
    try:
        session.reload()
    except DialogNLUError as error:
        screen.problem(f"{error}\nThe bot stays as it was last loaded.")
    else:
        screen.note("Reloaded. The conversation goes on.")


def _help(_session: Session, screen: Screen, _: str) -> None:
    from dialog_nlu.cli.repl.reports import help_report

    screen.report(help_report({f"/{name} {it.arguments}".strip(): it.summary for name, it in COMMANDS.items()}))


def _quit(_session: Session, _screen: Screen, _: str) -> None:
    raise Quit


COMMANDS = {
    "why": Command(_why, "", "Explain the last reply"),
    "words": Command(_words, "", "List the unknown words met"),
    "teach": Command(_teach, "WORD [CATEGORY]", "Teach a word, or accept its inferred category"),
    "forget": Command(_forget, "WORD", "Remove a taught or unknown word"),
    "save": Command(_save, "[NAME]", "Save this chat as a test script"),
    "reset": Command(_reset, "", "Begin a new conversation"),
    "reload": Command(_reload, "", "Read the bot's files again"),
    "help": Command(_help, "", "List the commands"),
    "quit": Command(_quit, "", "Leave (also Ctrl-D)"),
}
