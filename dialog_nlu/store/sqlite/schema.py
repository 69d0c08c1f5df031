"""The file format. A released migration is never edited: add another, which sets the next `user_version`."""

from sqlite_utils import Database, Migrations

APPLICATION_ID = int.from_bytes(b"DNLU")
FORMAT = 1

migrations = Migrations("dialog-nlu")


@migrations()
def format_1(db: Database) -> None:
    db.executescript(
        f"""
        CREATE TABLE conversations (
            number INTEGER PRIMARY KEY,
            id TEXT NOT NULL UNIQUE,
            state TEXT NOT NULL,
            expires REAL NOT NULL
        );
        CREATE INDEX conversations_by_expiry ON conversations (expires);
        CREATE TABLE replies (
            conversation INTEGER NOT NULL REFERENCES conversations ON DELETE CASCADE,
            position INTEGER NOT NULL,
            message_id TEXT NOT NULL,
            reply TEXT NOT NULL,
            PRIMARY KEY (conversation, position)
        );
        CREATE UNIQUE INDEX replies_by_message ON replies (conversation, message_id);
        CREATE TABLE taught_words (
            key TEXT PRIMARY KEY NOT NULL,
            word TEXT NOT NULL,
            category TEXT NOT NULL,
            canonical TEXT
        );
        CREATE TABLE unknown_words (
            key TEXT PRIMARY KEY NOT NULL,
            word TEXT NOT NULL,
            category TEXT NOT NULL,
            confidence REAL NOT NULL,
            times INTEGER NOT NULL,
            last_met REAL NOT NULL
        );
        CREATE INDEX unknown_words_by_rank ON unknown_words (times, last_met);
        CREATE TABLE examples (
            number INTEGER PRIMARY KEY AUTOINCREMENT,
            line TEXT NOT NULL,
            digest BLOB NOT NULL UNIQUE,
            from_log INTEGER NOT NULL,
            own_category INTEGER NOT NULL
        );
        CREATE INDEX examples_to_load ON examples (number) WHERE own_category;
        CREATE TABLE example_entries (
            example INTEGER PRIMARY KEY REFERENCES examples ON DELETE CASCADE,
            model TEXT NOT NULL,
            entries BLOB NOT NULL
        );
        CREATE TABLE example_keys (
            key TEXT NOT NULL,
            from_log INTEGER NOT NULL,
            example INTEGER NOT NULL,
            place INTEGER NOT NULL,
            PRIMARY KEY (key, from_log DESC, example, place)
        ) WITHOUT ROWID;
        CREATE TABLE revisions (
            subject TEXT PRIMARY KEY NOT NULL,
            revision TEXT NOT NULL
        );
        PRAGMA application_id = {APPLICATION_ID};
        PRAGMA user_version = 1;
        """
    )
