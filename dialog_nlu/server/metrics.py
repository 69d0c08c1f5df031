"""Prometheus metrics. No label holds anything that a client chose."""

import os

from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector
from starlette.exceptions import HTTPException
from starlette.types import Scope

from dialog_nlu.dialogue.reply import Reply
from dialog_nlu.server.siblings import is_first_worker, is_only_worker

FOLDER_VARIABLE = "PROMETHEUS_MULTIPROC_DIR"
"""Where workers pool their figures. prometheus_client reads it when it is imported."""
CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"

_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)


class Metrics:
    def __init__(self) -> None:
        self._is_pooled = bool(os.environ.get(FOLDER_VARIABLE))
        self._registry = CollectorRegistry()  # Not the global one, which belongs to the application around the bot.
        own = None if self._is_pooled else self._registry
        if self._is_pooled:
            MultiProcessCollector(self._registry)  # type: ignore[no-untyped-call]
        self._requests = Counter("dialog_nlu_requests", "Requests answered.", ("route", "status"), registry=own)
        self._seconds = Histogram(
            "dialog_nlu_request_seconds", "Time to answer a request.", ("route",), registry=own, buckets=_BUCKETS
        )
        self._seconds.labels("other")  # Opens its file now, and not in the middle of a request.
        turns = Counter("dialog_nlu_turns", "Turns, by what answered them.", ("outcome",), registry=own)
        self._turns = {outcome: turns.labels(outcome) for outcome in ("rule", "fallback", "error", "retry")}
        self._unknown_words = Counter("dialog_nlu_unknown_words", "Unknown words met in turns.", registry=own)

    def count_request(self, scope: Scope, route: str, status: int, seconds: float) -> None:
        self._requests.labels(route, status).inc()
        self._seconds.labels(route).observe(seconds)
        if not self._is_pooled:
            is_first_worker(scope)  # So that the others know of this one.

    def count_turn(self, reply: Reply) -> None:
        if vars(reply)["turn"] is None:
            self._turns["retry"].inc()
            return
        self._turns["error" if reply.error else "rule" if reply.rule else "fallback"].inc()
        if unknown := sum(word.unknown for word in reply.analysis.words):
            self._unknown_words.inc(unknown)

    def check_complete(self, scope: Scope) -> None:
        """One worker's figures must not pass for those of all."""
        if not (self._is_pooled or is_only_worker(scope)):
            raise HTTPException(503, f"several workers are running: set {FOLDER_VARIABLE} to an empty folder")

    def exposition(self) -> bytes:
        return generate_latest(self._registry)
