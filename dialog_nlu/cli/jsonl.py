"""The JSONL protocol: one object in, exactly one object out, flushed."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import Any

import orjson

from dialog_nlu.cli.output import prints_aside
from dialog_nlu.errors import DialogNLUError, InputError, LimitError
from dialog_nlu.text.normalize import MAX_TEXT_LENGTH, check_text

MAX_LINE_BYTES = 2**20
_BLOCK_BYTES = 2**14

Handler = Callable[[dict[str, Any]], dict[str, Any]]


def required(request: dict[str, Any], field: str) -> Any:
    if field not in request:
        raise InputError(f'the object needs a "{field}" field')
    return request[field]


def input_batches() -> Iterator[list[tuple[int, bytes]]]:
    """The numbered lines of standard input, as many at a time as have arrived. One past the limit is cut short."""
    stream = getattr(sys.stdin.buffer, "raw", sys.stdin.buffer)  # Gives what has arrived, and holds no lock at exit.
    count, unfinished = 0, b""
    while block := stream.read(_BLOCK_BYTES):
        *lines, unfinished = (unfinished + block).split(b"\n")
        unfinished = unfinished[: MAX_LINE_BYTES + 1]
        yield list(enumerate(lines, count + 1))
        count += len(lines)
    if unfinished:
        yield [(count + 1, unfinished)]


def input_lines() -> Iterator[tuple[int, bytes]]:
    return chain.from_iterable(input_batches())


def line_text(line: bytes) -> str:
    if len(line) > MAX_LINE_BYTES:
        limits = f"{MAX_LINE_BYTES:,} bytes, and a text's limit is {MAX_TEXT_LENGTH:,} characters"
        raise LimitError(f"the line is longer than the limit of {limits}: split it")
    try:
        return line.decode("utf-8-sig").removesuffix("\r")
    except UnicodeDecodeError as error:
        raise InputError("the line is not UTF-8: convert the input, as with iconv -t UTF-8") from error


def input_texts() -> Iterator[str]:
    """The lines of standard input that are not blank, as utterances."""
    for number, line in input_lines():
        try:
            text = check_text(line_text(line))
        except InputError as error:
            raise InputError(f"line {number}: {error}") from error
        if text.strip():
            yield text


def _request(line: bytes) -> dict[str, Any]:
    text = line_text(line)
    try:
        request = json.loads(text)  # orjson refuses lone surrogates.
    except (ValueError, RecursionError) as error:
        raise InputError(f'the line is not JSON ({error}): send one object a line, as in {{"text": "…"}}') from error
    if not isinstance(request, dict):
        raise InputError('the line is not a JSON object: send one as in {"text": "…"}')
    return request


def encode(response: dict[str, Any]) -> bytes:
    try:
        return orjson.dumps(response, option=orjson.OPT_APPEND_NEWLINE)
    except orjson.JSONEncodeError:  # A lone surrogate, which only an escape can carry.
        return json.dumps(response).encode() + b"\n"


def answer(handle: Handler, number: int, line: bytes) -> tuple[bytes, bool]:
    """The output line for an input line, and whether all went well."""
    try:
        return encode(handle(_request(line))), True
    except DialogNLUError as error:
        return encode({"error": f"line {number}: {error}"}), False


def write_answers(answers: Iterable[tuple[bytes, bool]]) -> None:
    """Write each line as it comes, and exit with status 1 if any was an error."""
    output, all_well = sys.stdout.buffer, True
    with prints_aside():
        for line, went_well in answers:
            output.write(line)
            output.flush()
            all_well &= went_well
    if not all_well:
        sys.exit(1)


def answer_lines(handle: Handler) -> None:
    """Answer every line of standard input."""
    write_answers(answer(handle, number, line) for number, line in input_lines())
