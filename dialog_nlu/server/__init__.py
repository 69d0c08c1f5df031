"""A bot over HTTP. It needs the `server` extra."""

from dialog_nlu.errors import needs_extra

with needs_extra("serving", "server"):
    from dialog_nlu.server.app import create_app

__all__ = ["create_app"]
