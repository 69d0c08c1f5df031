"""A bot over HTTP. It needs the `server` extra."""

try:
    from dialog_nlu.server.app import create_app
except ModuleNotFoundError as error:
    if (error.name or "").partition(".")[0] not in ("fastapi", "prometheus_client", "pydantic", "starlette"):
        raise
    from dialog_nlu.errors import MissingExtraError

    raise MissingExtraError("serving", "server") from error

__all__ = ["create_app"]
