"""Who may use the server: those who have its token or, when it has none, programs on the same machine."""

import hashlib
import hmac
import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import unquote_to_bytes

from starlette.exceptions import HTTPException
from starlette.types import Scope

from dialog_nlu.errors import InputError

TOKEN_VARIABLE = "DIALOG_NLU_TOKEN"

_QUERY_TOKEN = "dialog_nlu.query_token"
_TOKEN = re.compile(r"[!-~]+")
_ORIGIN = re.compile(r"[a-z][a-z0-9+.-]*://(\[[0-9a-f:.]+\]|[a-z0-9._-]+)(:[0-9]{1,5})?")
_DEFAULT_PORT = re.compile(r"(?:(http://.*):80|(https://.*):443)")
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9.-]+))(?::[0-9]*)?")
_PROXY_HEADERS = frozenset((b"forwarded", b"via", b"x-forwarded-for", b"x-forwarded-host", b"x-real-ip"))


@lru_cache(256)
def ip_of(host: str) -> IPv4Address | IPv6Address | None:
    with suppress(ValueError):
        address = ip_address(host)
        return getattr(address, "ipv4_mapped", None) or address
    return None


def is_loopback(host: str) -> bool:
    """No name is looked up: another site can point its own name at this machine."""
    address = ip_of(host)
    return address.is_loopback if address else host == "localhost"


def hide_query_token(scope: Scope) -> None:
    """Rasa's clients send `?token=`. It is cut out of the scope itself, from which servers write their access log."""
    others = []
    for pair in scope["query_string"].split(b"&"):
        name, _, value = pair.partition(b"=")
        if unquote_to_bytes(name).lower() == b"token":
            scope[_QUERY_TOKEN] = value
        else:
            others.append(pair)
    scope["query_string"] = b"&".join(others)


class Access:
    def __init__(self, token: str | None = None, cors: Iterable[str] = (), behind_auth: bool = False) -> None:
        if token is None:
            token = os.environ.get(TOKEN_VARIABLE, "").strip() or None
        if token is not None and not (isinstance(token, str) and _TOKEN.fullmatch(token)):
            raise InputError("the token must be ASCII without spaces, as from `openssl rand -hex 24`")
        self._digest = _digest(token.encode()) if token else None
        self._behind_auth = behind_auth
        self.origins = [_checked_origin(origin) for origin in ([cors] if isinstance(cors, str) else cors)]
        if "*" in self.origins and not token:
            raise InputError(f"CORS for * would let any site use the bot: name the sites, or set {TOKEN_VARIABLE}")

    @property
    def has_token(self) -> bool:
        return self._digest is not None

    def check(self, scope: Scope, *, is_open: bool) -> None:
        """Raise HTTPException unless the request may pass. What `is_open` holds no data and changes none."""
        headers, query_token = dict(scope["headers"]), scope.pop(_QUERY_TOKEN, None)
        if self._digest is not None:
            # A browser never adds the token by itself, so whichever site sends it was given it.
            if not is_open:
                _check_token(self._digest, headers, query_token)
            return
        if not self._behind_auth:
            _check_local(scope, headers)
        if not is_open:
            self._check_site(headers)

    def _check_site(self, headers: Mapping[bytes, bytes]) -> None:
        """Browsers name the page behind a request, even behind one that a form or a plain POST sends unasked."""
        origin, relation = headers.get(b"origin", b"").decode("latin-1"), headers.get(b"sec-fetch-site")
        if relation:
            is_own = relation in (b"same-origin", b"none")
        else:
            is_own = not origin or origin.partition("://")[2] == headers.get(b"host", b"").decode("latin-1")
        if not is_own and origin not in self.origins:
            raise HTTPException(403, "a page of another site may not use this bot: allow its origin with --cors")


def _check_token(digest: bytes, headers: Mapping[bytes, bytes], query_token: bytes | None) -> None:
    scheme, _, bearer = headers.get(b"authorization", b"").partition(b" ")
    offered = [bearer.strip()] if scheme.lower() == b"bearer" else []
    if query_token:
        offered += (query_token, unquote_to_bytes(query_token))  # Not every client escapes it.
    if not any(hmac.compare_digest(_digest(token), digest) for token in offered):
        problem = "the token is missing or wrong: send it as `Authorization: Bearer TOKEN`, or as ?token=TOKEN"
        raise HTTPException(401, problem, {"WWW-Authenticate": "Bearer"})


def _digest(token: bytes) -> bytes:
    """Digests have one length, so that comparing them does not even tell the token's."""
    return hashlib.sha256(token).digest()


def _check_local(scope: Scope, headers: Mapping[bytes, bytes]) -> None:
    """Judged for each request, as an app is not told where its server listens."""
    server, client = ((scope.get(end) or ("",))[0] for end in ("server", "client"))
    host = _HOST.fullmatch(headers.get(b"host", b"").decode("latin-1").lower())
    if (
        not (is_loopback(server) and host and is_loopback(host[1] or host[2]))
        or (ip_of(client) and not is_loopback(client))
        or not _PROXY_HEADERS.isdisjoint(headers)
    ):
        raise HTTPException(
            403,
            "without a token this bot answers only its own machine, as localhost or 127.0.0.1 and through no proxy: "
            f"start it with {TOKEN_VARIABLE} set",
        )


def _checked_origin(written: str) -> str:
    """The origin as a browser spells it."""
    origin = written.strip().lower().removesuffix("/")
    if origin != "*" and not _ORIGIN.fullmatch(origin):
        raise InputError(f"{written!r} is not an origin: write it as in https://example.com or http://localhost:3000")
    short = _DEFAULT_PORT.fullmatch(origin)
    return short[1] or short[2] if short else origin
