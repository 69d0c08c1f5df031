"""One chat with a bot, apart from how it is shown."""

from collections.abc import Callable
from datetime import datetime
from typing import NamedTuple

from dialog_nlu.dialogue.bot import Bot
from dialog_nlu.dialogue.reply import Button, Reply
from dialog_nlu.store import MemoryStore
from dialog_nlu.store.base import Store
from dialog_nlu.text.normalize import lookup_key


class Exchange(NamedTuple):
    text: str
    """What the bot was sent: for a button, its payload."""
    now: datetime
    reply: Reply


class Session:
    """`load` reads the bot's folder, onto the store that it is given, with `seed`."""

    def __init__(self, bot: Bot, load: Callable[[Store], Bot], conversation: str, seed: int) -> None:
        self.bot, self._load, self.conversation, self.seed = bot, load, conversation, seed
        self.transcript: list[Exchange] = []
        """The turns since the chat began or was reset. With the seed, they can be replayed."""

    @property
    def buttons(self) -> list[Button]:
        """Those of the last reply."""
        return self.transcript[-1].reply.buttons if self.transcript else []

    def send(self, text: str) -> Reply:
        """Typing a button's title presses it."""
        text = next((b.payload for b in self.buttons if lookup_key(b.title) == lookup_key(text.strip())), text)
        now = datetime.now().astimezone()
        reply = self.bot.reply(text, self.conversation, now=now)
        self.transcript.append(Exchange(text, now, reply))
        return reply

    def reset(self) -> None:
        self.bot.forget(self.conversation)
        self.transcript.clear()

    def fresh_bot(self) -> Bot:
        """The bot as its files now are, without this chat's store."""
        return self._load(MemoryStore())

    def reload(self) -> None:
        """The conversation goes on. If the folder has a mistake, so does the bot as it was loaded before."""
        self.bot.sync.flush()
        self.bot = self._load(self.bot.store)
