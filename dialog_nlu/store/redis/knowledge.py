"""Words and examples in Redis. docs/storage.md lists the keys."""

import os
import time
from collections.abc import Iterator, Sequence
from typing import Any

from dialog_nlu.store.base import Examples, Words
from dialog_nlu.store.records import ExampleLine, Found, IndexedExample, TaughtWord, UnknownWord, from_json, to_json
from dialog_nlu.store.redis.connection import Connection

_LINES_AT_ONCE = 250
"""Redis serves no one else while a script runs."""

_REVISION = "return redis.call('GET', prefix .. 'revision:' .. ARGV[1]) or ''"

_WORDS = """
    local taught, unknown, ranking = prefix .. 'taught', prefix .. 'unknown', prefix .. 'unknown-ranking'
    local function unlist(key) redis.call('HDEL', unknown, key); redis.call('ZREM', ranking, key) end
"""
_TAUGHT = _WORDS + "return redis.call('HVALS', taught)"
_CHANGE = f"""{_WORDS}
    stamp()
    redis.call('SET', prefix .. 'revision:words', ARGV[1])
    for _, change in ipairs(cjson.decode(ARGV[2])) do
        local key, record = change[1], change[2]
        if record then redis.call('HSET', taught, key, record) else redis.call('HDEL', taught, key) end
        unlist(key)
    end
"""
_UNKNOWN = f"""{_WORDS}
    local records = redis.call('ZREVRANGE', ranking, 0, -1)
    for i, key in ipairs(records) do records[i] = redis.call('HGET', unknown, key) end
    return records
"""
# A word's score is its count, plus the time at which it was last met as a fraction.
_COUNT = f"""{_WORDS}
    stamp()
    for key, word in pairs(cjson.decode(ARGV[1])) do
        if redis.call('HEXISTS', taught, key) == 0 then
            local earlier = cjson.decode(redis.call('HGET', unknown, key) or '["", "", 0, 0]')
            local surest = word[3] >= earlier[3] and word or earlier
            surest[4] = word[4] + earlier[4]
            redis.call('HSET', unknown, key, cjson.encode(surest))
            redis.call('ZADD', ranking, surest[4] + ARGV[2] / 1e10, key)
        end
    end
    for _, key in ipairs(redis.call('ZRANGE', ranking, 0, -1 - ARGV[3])) do unlist(key) end
"""

_EXAMPLES = """
    local lines, numbers, loaded = prefix .. 'examples', prefix .. 'example-numbers', prefix .. 'examples-to-load'
    local function name(number) return prefix .. 'example:' .. number end
"""
_CHANGING = f"""{_EXAMPLES}
    local function each_key(entries, number, act)
        local place = 0
        for entry in string.gmatch(entries or '', '[^\\n]+') do
            for _, key in ipairs(cjson.decode(entry)[1]) do act(prefix .. 'key:' .. key, number .. ':' .. place) end
            place = place + 1
        end
    end
    local function remove(number)
        local line, entries = unpack(redis.call('HMGET', name(number), 'line', 'entries'))
        if not line then return end
        each_key(entries, number, function(key, member) redis.call('ZREM', key, member) end)
        redis.call('DEL', name(number))
        redis.call('HDEL', numbers, redis.sha1hex(line))
        redis.call('ZREM', lines, number)
        redis.call('ZREM', loaded, number)
    end
    stamp()
    redis.call('SET', prefix .. 'revision:examples', table.remove(ARGV, 1))
"""
_REMOVE = _CHANGING + "for _, number in ipairs(ARGV) do remove(number) end"
_PUT = f"""{_CHANGING}
    local added = 0
    for i = 1, #ARGV, 5 do
        local line, from_log, own_category, model, entries = unpack(ARGV, i, i + 4)
        local number = redis.call('HGET', numbers, redis.sha1hex(line))
        if not (number and from_log == '1' and redis.call('HGET', name(number), 'from_log') == '0') then
            if number then remove(number) else
                number, added = redis.call('INCR', prefix .. 'last-example'), added + 1
            end
            redis.call('HSET', name(number),
                'line', line, 'from_log', from_log, 'own_category', own_category, 'model', model, 'entries', entries)
            redis.call('HSET', numbers, redis.sha1hex(line), number)
            redis.call('ZADD', lines, number, number)
            if own_category == '1' then redis.call('ZADD', loaded, number, number) end
            local rank = number + (from_log == '1' and 0 or 1e12)
            each_key(entries, number, function(key, member) redis.call('ZADD', key, rank, member) end)
        end
    end
    return added
"""
_SCAN = f"""{_EXAMPLES}
    local rows = redis.call('ZRANGEBYSCORE', lines, '(' .. ARGV[1], '+inf', 'LIMIT', 0, ARGV[2])
    for i, number in ipairs(rows) do
        rows[i] = {{number, unpack(redis.call('HMGET', name(number), 'line', 'from_log', 'own_category'))}}
    end
    return rows
"""
_TO_LOAD = f"""{_EXAMPLES}
    local rows = redis.call('ZRANGE', loaded, 0, -1)
    for i, number in ipairs(rows) do rows[i] = redis.call('HGET', name(number), 'line') end
    return rows
"""
# The answer is one string, as redis-py takes longer over each part of a nested one than Redis does over the search.
_FIND = f"""{_EXAMPLES}
    local most, groups = table.remove(ARGV, 1), {{}}
    for k, key in ipairs(ARGV) do
        local rows = redis.call('ZREVRANGE', prefix .. 'key:' .. key, 0, most - 1)
        for i, member in ipairs(rows) do
            local number, place = string.match(member, '(%d+):(%d+)')
            local row = redis.call('HMGET', name(number), 'line', 'from_log', 'model', 'entries')
            rows[i] = table.concat({{row[1], row[2], row[3], row[4], place}}, '\\1')
        end
        groups[k] = table.concat(rows, '\\2')
    end
    return table.concat(groups, '\\3')
"""


def _new_revision() -> str:
    """Random, since a counter would repeat itself after Redis has lost its data."""
    return os.urandom(8).hex()


class RedisWords(Words):
    def __init__(self, connection: Connection) -> None:
        self._run = connection.run

    def revision(self) -> str:
        return str(self._run(_REVISION, "words"), "ascii")

    def taught(self) -> list[TaughtWord]:
        return sorted((TaughtWord(*from_json(record)) for record in self._run(_TAUGHT)), key=lambda word: word.key)

    def teach(self, words: Sequence[TaughtWord]) -> None:
        self._run(_CHANGE, _new_revision(), to_json([(word.key, to_json(tuple(word)).decode()) for word in words]))

    def forget(self, keys: Sequence[str]) -> None:
        self._run(_CHANGE, _new_revision(), to_json([(key,) for key in keys]))

    def unknown(self) -> list[UnknownWord]:
        return [UnknownWord(*from_json(record)) for record in self._run(_UNKNOWN)]

    def count_unknown(self, words: Sequence[UnknownWord]) -> None:
        self._run(_COUNT, to_json({word.key: tuple(word) for word in words}), time.time(), self.max_unknown)


class RedisExamples(Examples):
    def __init__(self, connection: Connection) -> None:
        self._run = connection.run

    def revision(self) -> str:
        return str(self._run(_REVISION, "examples"), "ascii")

    def put(self, examples: Sequence[IndexedExample]) -> int:
        rows = [
            (e.example.line, int(e.example.from_log), int(e.example.is_loaded), e.model, e.entries()) for e in examples
        ]
        return sum(self._change(_PUT, rows))

    def remove(self, numbers: Sequence[int]) -> None:
        self._change(_REMOVE, [(number,) for number in numbers])

    def _change(self, script: str, rows: Sequence[tuple[Any, ...]]) -> list[Any]:
        parts = (rows[start : start + _LINES_AT_ONCE] for start in range(0, len(rows), _LINES_AT_ONCE))
        return [self._run(script, _new_revision(), *(field for row in part for field in row)) for part in parts]

    def scan(self) -> Iterator[tuple[int, ExampleLine]]:
        number = b"0"
        while rows := self._run(_SCAN, number, _LINES_AT_ONCE):
            for number, line, from_log, is_loaded in rows:
                yield int(number), ExampleLine(line.decode(), from_log == b"1", is_loaded == b"1")

    def to_load(self) -> list[str]:
        return [line.decode() for line in self._run(_TO_LOAD)]

    def find(self, keys: Sequence[str], most: int) -> list[list[Found]]:
        groups = self._run(_FIND, most, *keys).split(b"\3") if keys else []
        return [[_found(*row.split(b"\1")) for row in group.split(b"\2") if row] for group in groups]


def _found(line: bytes, from_log: bytes, model: bytes, entries: bytes, place: bytes) -> Found:
    return Found(line.decode(), from_log == b"1", model.decode(), entries, int(place))
