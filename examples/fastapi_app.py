"""A bot inside an existing FastAPI app, in two ways: called from a route of the app's own, and mounted whole.

    uvicorn fastapi_app:app --app-dir examples

The mounted chat page is then at http://127.0.0.1:8000/bot/. For several workers, set DIALOG_NLU_STORE=bot.db.
"""

import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from secrets import token_urlsafe
from typing import Annotated

from fastapi import Cookie, FastAPI, HTTPException, Response
from pydantic import BaseModel

from dialog_nlu import Bot, InputError, StoreError
from dialog_nlu.server import create_app

bot = Bot.load(Path(__file__).with_name("smalltalk"), store=os.environ.get("DIALOG_NLU_STORE") or None)


@asynccontextmanager
async def lifespan(_: FastAPI) -> AsyncIterator[None]:
    with bot:  # A mounted app gets no shutdown event, so this one closes the bot.
        yield


app = FastAPI(lifespan=lifespan, docs_url=None, redoc_url=None)


class Said(BaseModel):
    text: str


@app.post("/chat")
async def chat(said: Said, response: Response, visitor: Annotated[str | None, Cookie()] = None) -> dict[str, str]:
    # The app decides whose conversation this is. With a login, use the user's id.
    visitor = visitor or token_urlsafe()
    response.set_cookie("visitor", visitor, httponly=True, samesite="strict")
    try:
        reply = await bot.reply_async(said.text, conversation=f"visitor:{visitor}")
    except InputError as error:
        raise HTTPException(400, str(error)) from error
    except StoreError as error:
        raise HTTPException(503, "Please try again.") from error
    return {"text": reply.text}


# This answers only its own machine, unless DIALOG_NLU_TOKEN is set.
app.mount("/bot", create_app(bot))
