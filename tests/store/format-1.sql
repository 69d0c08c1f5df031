-- A store of format 1, with a row of every kind. Every later version must open it. Never edit this file.
PRAGMA application_id = 1145982037;
PRAGMA user_version = 1;
CREATE TABLE _sqlite_migrations (id INTEGER PRIMARY KEY, migration_set TEXT, name TEXT, applied_at TEXT);
CREATE UNIQUE INDEX idx__sqlite_migrations_migration_set_name ON _sqlite_migrations (migration_set, name);
INSERT INTO _sqlite_migrations VALUES (1, 'dialog-nlu', 'format_1', '2027-01-04 00:00:00+00:00');

CREATE TABLE conversations (number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, state TEXT NOT NULL, expires REAL NOT NULL);
CREATE INDEX conversations_by_expiry ON conversations (expires);
INSERT INTO conversations VALUES (1, 'a\u005cb', '{"n":7}', 1e11);

CREATE TABLE replies (
    conversation INTEGER NOT NULL REFERENCES conversations ON DELETE CASCADE, position INTEGER NOT NULL,
    message_id TEXT NOT NULL, reply TEXT NOT NULL, PRIMARY KEY (conversation, position)
);
CREATE UNIQUE INDEX replies_by_message ON replies (conversation, message_id);
INSERT INTO replies VALUES (1, 1, 'm', '{"n":3}');

CREATE TABLE taught_words (key TEXT PRIMARY KEY NOT NULL, word TEXT NOT NULL, category TEXT NOT NULL, canonical TEXT);
INSERT INTO taught_words VALUES ('ヌペ', 'ﾇﾍﾟ', 'drink', 'ヌペロッタ');

CREATE TABLE unknown_words (
    key TEXT PRIMARY KEY NOT NULL, word TEXT NOT NULL, category TEXT NOT NULL, confidence REAL NOT NULL,
    times INTEGER NOT NULL, last_met REAL NOT NULL
);
CREATE INDEX unknown_words_by_rank ON unknown_words (times, last_met);
INSERT INTO unknown_words VALUES ('ズンドコバ', 'ズンドコバ', 'food', 0.5, 2, 1799000000);

CREATE TABLE examples (
    number INTEGER PRIMARY KEY AUTOINCREMENT, line TEXT NOT NULL, digest BLOB NOT NULL UNIQUE,
    from_log INTEGER NOT NULL, own_category INTEGER NOT NULL
);
CREATE INDEX examples_to_load ON examples (number) WHERE own_category;
INSERT INTO examples VALUES (1, '[ガチャ](game)を回した', x'de246ba83d519aa370ea52352f87f8bd', 0, 0);

CREATE TABLE example_entries (
    example INTEGER PRIMARY KEY REFERENCES examples ON DELETE CASCADE, model TEXT NOT NULL, entries BLOB NOT NULL
);
INSERT INTO example_entries VALUES (1, 'old', CAST('[["predicate:回す"],"ガチャ","game",["gone"],1.0,40.0]' AS BLOB));

CREATE TABLE example_keys (
    key TEXT NOT NULL, from_log INTEGER NOT NULL, example INTEGER NOT NULL, place INTEGER NOT NULL,
    PRIMARY KEY (key, from_log DESC, example, place)
) WITHOUT ROWID;
INSERT INTO example_keys VALUES ('predicate:回す', 0, 1, 0);

CREATE TABLE revisions (subject TEXT PRIMARY KEY NOT NULL, revision TEXT NOT NULL);
INSERT INTO revisions VALUES ('words', 'A1'), ('examples', 'B2');
