"""Bookings, kept in the SQLite file that RESTAURANT_DB names, or else in the user's data folder."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime, timedelta
from pathlib import Path

from platformdirs import user_data_path

from dialog_nlu import ActionCall

SEATS = 12
STAY = timedelta(hours=2)
PRICES = {
    "マルゲリータ": 1400,
    "マリナーラ": 1200,
    "クアトロフォルマッジ": 1800,
    "カルボナーラ": 1500,
    "ペペロンチーノ": 1100,
    "ボロネーゼ": 1600,
    "ティラミス": 700,
    "パンナコッタ": 600,
    "ジェラート": 500,
}
SCHEMA = """
CREATE TABLE IF NOT EXISTS bookings (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    idempotency_key TEXT NOT NULL UNIQUE,
    starts TEXT NOT NULL,
    people INTEGER NOT NULL,
    name TEXT NOT NULL,
    dishes TEXT NOT NULL
)
"""


def price_of(call: ActionCall) -> dict[str, int | None]:
    return {"price": PRICES.get(call.values["dish"])}


def reserve(call: ActionCall) -> dict[str, int | None]:
    values = call.values
    starts = datetime.fromisoformat(f"{values['date']}T{values['time']}")
    with _transaction() as db:
        # After a crash the same message comes again with the same key, and must get the same booking.
        earlier = db.execute("SELECT number FROM bookings WHERE idempotency_key = ?", [call.idempotency_key]).fetchone()
        if earlier:
            return {"number": earlier[0]}
        if _guests_around(db, starts) + values["people"] > SEATS:
            return {"full": True}
        row = db.execute(
            "INSERT INTO bookings (idempotency_key, starts, people, name, dishes) VALUES (?, ?, ?, ?, ?)",
            [
                call.idempotency_key,
                starts.isoformat(),
                values["people"],
                values["name"],
                "、".join(values.get("dishes", [])),
            ],
        )
        return {"number": row.lastrowid}


def cancel_booking(call: ActionCall) -> None:
    # Needs no key: deleting twice is harmless, and AUTOINCREMENT never gives the number to anyone else.
    with _transaction() as db:
        db.execute("DELETE FROM bookings WHERE number = ?", [call.variables["booking_number"]])


def _guests_around(db: sqlite3.Connection, starts: datetime) -> int:
    query = "SELECT coalesce(sum(people), 0) FROM bookings WHERE starts > ? AND starts < ?"
    return int(db.execute(query, [(starts - STAY).isoformat(), (starts + STAY).isoformat()]).fetchone()[0])


@contextmanager
def _transaction() -> Iterator[sqlite3.Connection]:
    path = Path(os.environ.get("RESTAURANT_DB") or user_data_path("dialog-nlu-restaurant") / "bookings.db")
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with closing(sqlite3.connect(path, timeout=30, isolation_level=None)) as db, db:
        # The write lock comes before the count, so that two guests cannot both take the last seats.
        db.execute("BEGIN IMMEDIATE")
        db.execute(SCHEMA)
        yield db
