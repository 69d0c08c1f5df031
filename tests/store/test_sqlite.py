import multiprocessing
import sqlite3
import sys
import time
from contextlib import closing, nullcontext
from pathlib import Path

import pytest
from sqlite_utils import Migrations

from dialog_nlu import Analyzer
from dialog_nlu.dialogue.stored_examples import Indexer
from dialog_nlu.dialogue.syncing import StoreSync
from dialog_nlu.errors import StoreError
from dialog_nlu.store import open_store
from dialog_nlu.store.sqlite import schema
from dialog_nlu.text.marks import parse_marked

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs fork and resource limits")


def sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def rows(path, query):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(query).fetchall()


@pytest.fixture
def path(tmp_path):
    """A store of format 1."""
    path = tmp_path / "bot 100%?.db"
    sql(path, Path(__file__).with_name("format-1.sql").read_text("utf-8"))
    return path


def test_format_1_opens(path, count):
    with open_store(path) as store:
        assert [count(store, "a\\b", "m"), count(store, "a\\b", "new")] == [3, 8]
        assert store.words.unknown() == [("ズンドコバ", "food", 0.5, 2)]
        analyzer = Analyzer()
        StoreSync(analyzer, store)
        assert analyzer.analyze("ヌペが好き").words[0].lemma == "ヌペロッタ"
        assert analyzer.analyze("ポルポンを回した").words[0].category == "game"  # In spite of its stale features.
        assert store.examples.put([Indexer(analyzer).marked(parse_marked("[ガチャ](game)を回した"))]) == 0
    assert rows(path, "PRAGMA journal_mode") == [("wal",)]


def test_format_1_becomes_the_same_as_a_new_store(path, tmp_path):
    def layout(file):
        open_store(file).close()
        created = rows(file, "SELECT sql FROM sqlite_master WHERE tbl_name NOT GLOB '_sqlite*' AND sql NOT NULL")
        return sorted("".join(statement.split()) for (statement,) in created), rows(file, "PRAGMA user_version")

    assert layout(path) == layout(tmp_path / "new.db")


@pytest.mark.parametrize(("ending", "version"), [("", 2), ("SELECT * FROM missing;", 1)])
def test_a_migration_runs_whole_or_not_at_all(path, monkeypatch, ending, version):
    later = Migrations("dialog-nlu")
    later(name="format_2")(lambda db: db.executescript(f"CREATE TABLE extra (x); PRAGMA user_version = 2; {ending}"))
    monkeypatch.setattr(schema, "migrations", later)
    monkeypatch.setattr(schema, "FORMAT", 2)
    with pytest.raises(StoreError) if ending else nullcontext():
        open_store(path).close()
    assert rows(path, "PRAGMA user_version") == [(version,)]
    assert rows(path, "SELECT count(*) FROM sqlite_master WHERE name = 'extra'") == [(version - 1,)]


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: sql(path, "PRAGMA journal_mode = wal; PRAGMA user_version = 99"), "format 99.*upgrade"),
        (lambda path: sql(path, "PRAGMA application_id = 0; PRAGMA user_version = 0"), "another program"),
        (lambda path: path.write_bytes(b"x"), "damaged"),
        (lambda path: path.write_bytes(b"word,category\n" * 100), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:20_000]), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-4096] + b"\xff" * 4096), "damaged"),
    ],
)
def test_a_store_that_cannot_be_used_is_refused_untouched(path, spoil, message):
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(StoreError, match=message):
        open_store(path)
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])


def test_a_running_worker_stops_writing_once_the_store_is_upgraded(path, count):
    with open_store(path) as store:
        sql(path, "PRAGMA user_version = 99")
        with pytest.raises(StoreError, match="upgrade"):
            count(store)


@pytest.mark.parametrize(
    ("name", "create", "message"),
    [("", True, "is a folder"), ("no/bot.db", True, "create the folder"), ("typo.db", False, "does not exist")],
)
def test_bad_paths(tmp_path, name, create, message):
    with pytest.raises(StoreError, match=message):
        open_store(tmp_path / name, create=create)
    assert not list(tmp_path.iterdir())


@posix_only
def test_what_expired_or_was_deleted_leaves_the_private_file(tmp_path, count):
    path = tmp_path / "bot.db"
    with open_store(path) as store:
        count(store, "secret one", "secret message", ttl=0.001)
        count(store, "secret two", "secret message")
        store.delete("secret two")
    time.sleep(0.01)
    with open_store(path) as store:
        count(store, "visible")
    assert b"visible" in path.read_bytes()
    assert b"secret" not in path.read_bytes()
    assert path.stat().st_mode & 0o077 == 0


@posix_only
def test_a_write_that_does_not_fit_fails_cleanly(path, count):
    import resource

    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    with open_store(path) as store:
        count(store)
        resource.setrlimit(resource.RLIMIT_FSIZE, (2**20, limits[1]))
        try:
            with pytest.raises(StoreError, match="full"), store.turn("a", "m") as turn:
                turn.state, turn.reply = {"n": 99}, {"text": "x" * 2**21}
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        assert count(store, "a", "m") == 2


@posix_only
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_store_opened_before_a_fork_works_on_both_sides(path, count):
    with open_store(path) as store:
        count(store)
        child = multiprocessing.get_context("fork").Process(target=lambda: [count(store) for _ in range(50)])
        child.start()
        for _ in range(50):
            count(store)
        child.join()
        assert count(store) == 102
