"""The chat in a terminal: editing, history, completion and colour."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from dialog_nlu.cli.explain import UNKNOWN_STYLE, category_name, plain, plain_console
from dialog_nlu.cli.output import printable
from dialog_nlu.cli.repl.commands import COMMANDS, Quit, take_line
from dialog_nlu.cli.repl.screen import Screen, reply_lines, showing_failures
from dialog_nlu.cli.repl.session import Session
from dialog_nlu.dialogue.reply import Reply
from dialog_nlu.lexicon.categories import categories
from dialog_nlu.model import Word
from dialog_nlu.text.writing import writing

_YOU, _BOT = "you>", "bot>"
_MOST_HIGHLIGHTED = 10


def chat_in_terminal(session: Session, history_file: Path | None = None) -> None:
    """Run until /quit or Ctrl-D."""
    screen = TerminalScreen()
    prompt: PromptSession[str] = PromptSession(
        [("bold ansicyan", _YOU), ("", " ")],
        history=_history(history_file),
        completer=ChatCompleter(session),
        reserve_space_for_menu=4,
    )
    screen.note(f"Chatting with {session.bot.folder.resolve().name}. /help lists the commands, and Ctrl-D leaves.")
    with suppress(Quit, EOFError), showing_failures(screen):
        while True:
            try:
                # A paste may hold several lines. Each is a turn, as it would be in a pipe.
                lines = [line for line in prompt.prompt().split("\n") if line.strip()]
                for line in lines:
                    if len(lines) > 1:
                        screen.labelled(_YOU, plain(line), "dim")
                    take_line(session, screen, line)
            except KeyboardInterrupt:
                screen.note("Cancelled. Ctrl-D leaves.")


def _history(file: Path | None) -> History:
    if file is None:
        return InMemoryHistory()
    with writing(file):
        file.touch(0o600)
        file.open("ab").close()
    return FileHistory(file)


class TerminalScreen(Screen):
    def __init__(self) -> None:
        super().__init__()
        self._console = plain_console()

    def reply(self, reply: Reply) -> None:
        unknown = list({word.text: word for word in reply.analysis.words if word.unknown}.values())
        for word in unknown[:_MOST_HIGHLIGHTED]:
            self.labelled("", _highlighted(word))
        lines = [Text(line, "" if is_text else "cyan") for line, is_text in reply_lines(reply)]
        self.labelled(_BOT, Text("\n").join(lines or [Text("(silent)", "dim")]), "bold green")

    def labelled(self, label: str, text: Text, style: str = "") -> None:
        """Long text wraps beside its label."""
        grid = Table.grid()
        grid.add_column(width=len(_YOU) + 1, style=style)
        grid.add_column(overflow="fold")
        grid.add_row(label, text)
        self._console.print(grid)

    def note(self, text: str) -> None:
        self._console.print(Text(printable(text, keep="\n"), "dim"))

    def problem(self, text: str) -> None:
        self._console.print(Text(printable(f"Error: {text}", keep="\n"), "red"))

    def report(self, report: RenderableType) -> None:
        self._console.print(report)


def _highlighted(word: Word) -> Text:
    if word.category:
        guess = f"{category_name(word.category)} {word.confidence or 0:.0%}"
    else:
        guess = f"{word.pos.replace('_', ' ')} {word.lemma}"
    return Text.assemble(plain(word.text, UNKNOWN_STYLE), plain(f" → {guess}", "yellow"))


class ChatCompleter(Completer):
    """Commands and their arguments as they are typed; the titles of buttons on Tab."""

    def __init__(self, session: Session) -> None:
        self._session = session

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        typed, options = self._options(document.text_before_cursor, complete_event.completion_requested)
        for option, hint in options.items():
            if option.startswith(typed) and option != typed:
                yield Completion(option, -len(typed), printable(option), hint)

    def _options(self, line: str, on_tab: bool) -> tuple[str, dict[str, str]]:
        """The part that is being typed, and what it could be, each with a hint."""
        name, *arguments = line.split(" ")
        if name.startswith("/") and not arguments:
            return name, {f"/{key}": command.summary for key, command in COMMANDS.items()}
        if name in ("/teach", "/forget") and len(arguments) == 1:
            words = (word for turn in self._session.transcript[-1:] for word in turn.reply.analysis.words)
            return arguments[0], {word.text: "" for word in words if word.category}
        if name == "/teach":
            return arguments[-1], {category.id: category.japanese for category in categories().values()}
        return line, {button.title: "" for button in self._session.buttons} if on_tab else {}
