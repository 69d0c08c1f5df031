"""Japanese WordNet's definitions, which do not ship: a user imports them into a file in their data folder."""

import os
import sqlite3
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path

from dialog_nlu.errors import FileError
from dialog_nlu.lexicon.concepts import describe

_FORMAT = 1
_REMEDY = "run `dialog-nlu senses import-definitions` again"


def definitions_file() -> Path:
    from platformdirs import user_data_path

    folder = os.environ.get("DIALOG_NLU_DATA") or user_data_path("dialog-nlu", appauthor=False)
    return Path(folder) / f"definitions-{_FORMAT}.db"


def save_definitions(definitions: Mapping[str, str]) -> Path:
    """Replace the imported definitions in one step, and return where they are."""
    from sqlite_utils import Database

    path = definitions_file()
    draft = path.with_suffix(f".{os.getpid()}.new")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(Database(draft, recreate=True)) as database, database.atomic():
            table = database.table("definitions").create({"synset": str, "text": str}, pk="synset")
            table.insert_all(({"synset": synset, "text": text} for synset, text in definitions.items()), batch_size=400)
        draft.replace(path)
    except (OSError, sqlite3.Error) as error:
        raise FileError(path, None, f"cannot be written ({error}): set DIALOG_NLU_DATA to another folder") from error
    finally:
        if draft.exists():
            draft.unlink()
    return path


def definition(synset: str) -> str | None:
    """A synset's definition in Japanese, if definitions have been imported."""
    path = definitions_file()
    if not path.is_file():
        return None
    from sqlite_utils import Database

    try:
        with closing(Database(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True))) as database:
            row = database.execute("select text from definitions where synset = ?", [synset]).fetchone()
    except sqlite3.Error as error:
        raise FileError(path, None, f"cannot be read ({error}): {_REMEDY}") from error
    return str(row[0]) if row else None


def in_words(synset: str) -> str:
    """A sense by its synonyms and hypernyms, and by its definition if there is one."""
    meaning = definition(synset)
    return describe(synset) + (f"「{meaning}」" if meaning else "")
