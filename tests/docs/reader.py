"""Does what a page says, block by block, in the current folder.

Python and shell blocks are run, and a YAML block is checked as a bot. In a `console` block, the lines under a command
must be in its output, in order, with … for anything. Other blocks need an HTML comment before them:

    <!-- file: PATH -->     save it; `append: PATH` adds to the file
    <!-- within: YAML -->   check it as a part of this bot, in the place of `...`
    <!-- chat: ARGUMENTS -->  type its `you>` lines into the chat, and expect its `bot>` lines
    <!-- output -->         expect it in the output of the last command
    <!-- skip: REASON -->   leave it out

`<!-- run: COMMANDS -->` stands alone, for a step that the page takes for granted, and `<!-- stop -->` stops the
server that the page started.
"""

import ast
import asyncio
import inspect
import io
import json
import re
import shutil
import subprocess
import textwrap
from contextlib import ExitStack, redirect_stdout
from pathlib import Path

import jsonschema
import pytest
import yaml

from dialog_nlu.dialogue.check import check_bot
from dialog_nlu.dialogue.schema import schema_text
from tests.http_server import HttpServer, clean_environment

_SERVES = re.compile(r"(\w+=\S+ )*(dialog-nlu serve|uvicorn)\b")
_DOCUMENTED_SERVER = re.compile(r"(http://)?(127\.0\.0\.1|localhost):\d+")
_ELSEWHERE = re.compile(r"rediss?://|unix://|--host|pip install|nltk\.downloader")


def assert_shows(output, expected):
    position, output = 0, re.sub(r"[ \t]+", " ", output)
    for line in filter(str.strip, expected):
        pattern = ".*".join(map(re.escape, " ".join(line.split()).split("…")))
        found = re.compile(pattern).search(output, position)
        assert found, f"{line!r} is not in:\n{output}"
        position = found.end()


class Reader(ExitStack):
    def __init__(self):
        super().__init__()
        self._names = {"__name__": "example"}
        self._exports = self._output = ""
        self._server = None

    def follow(self, example):
        if example.mark == "skip":
            assert example.argument, "say why it is skipped"
        elif example.language != "mermaid":
            step = getattr(self, f"_{example.mark or example.language}_block", None)
            assert step, "this block needs a comment that says what it is: see tests/docs/reader.py"
            assert not _ELSEWHERE.search(example.body), "an example that needs the network must be skipped"
            step(example)

    def _file_block(self, example, mode="w"):
        path = Path(example.argument)
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open(mode, encoding="utf-8") as file:
            file.write(example.body)
        if example.language == "python":
            self._python_block(example)

    def _append_block(self, example):
        self._file_block(example, "a")

    def _within_block(self, example):
        bot = re.sub(r"(?m)^( *)\.\.\.$", lambda gap: textwrap.indent(example.body, gap[1]), example.argument)
        assert bot != example.argument, "the comment has no line of `...`"
        self._yaml_block(example._replace(body=bot))

    def _yaml_block(self, example):
        self._file_block(example._replace(argument="mybot/bot.yaml"))
        problems = check_bot(Path("mybot"))
        assert not problems, problems
        jsonschema.validate(yaml.safe_load(example.body), json.loads(schema_text()))

    def _python_block(self, example):
        code = compile(example.body, "<example>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
        with redirect_stdout(io.StringIO()) as printed:
            if inspect.iscoroutine(pending := eval(code, self._names)):
                asyncio.run(pending)
        assert_shows(printed.getvalue(), re.findall(r"(?m)^print\(.*\)  # (.+)$", example.body))

    def _chat_block(self, example):
        typed = "".join(re.findall(r"(?m)^you> (.*\n)", example.body))
        self._run(f"dialog-nlu chat {example.argument}", typed)
        replies = re.findall(r"(?m)^bot> (.*(?:\n {5}.*)*)", example.body)
        assert_shows(self._output, [line.strip() for reply in replies for line in reply.split("\n")])

    def _output_block(self, example):
        assert_shows(self._output, example.body.splitlines())

    def _stop_block(self, _):
        self._server = None
        self.close()

    def _sh_block(self, example):
        for command in filter(str.strip, example.body.replace("\\\n", "").splitlines()):
            self._run(command)

    def _console_block(self, example):
        before, *commands = re.split(r"(?m)^\$ ", example.body.replace("\\\n", ""))
        assert not before, "a console block starts with a command"
        for command, *expected in map(str.splitlines, commands):
            self._run(command)
            assert_shows(self._output, expected)

    def _run(self, command, typed=""):
        command = re.sub(r"\s+# .*", "", command)
        if command.startswith("export "):
            self._exports += f"{command}\n"
        elif _SERVES.match(command):
            self._serve(command)
        else:
            script = ["bash", "-euo", "pipefail", "-c", self._exports + self._for_this_machine(command)]
            done = subprocess.run(
                script, input=typed, capture_output=True, encoding="utf-8", env=clean_environment(), timeout=120
            )
            self._output = done.stdout + done.stderr
            assert done.returncode == 0, f"{command}\n{self._output}"

    def _serve(self, command):
        script = f'cd "$FOLDER"\n{self._exports}exec env {command} "$@"'
        self._server = self.enter_context(HttpServer(command=("bash", "-c", script, "-"), FOLDER=str(Path.cwd())))
        self._output = self._server.log.replace(self._server.url, "http://127.0.0.1:5005")

    def _for_this_machine(self, command):
        for program in re.findall(r"\b(curl|jq) ", command):
            if not shutil.which(program):
                pytest.skip(f"needs {program}")
        if "curl " not in command:
            return command
        assert self._server and _DOCUMENTED_SERVER.search(command), "curl may call only a server that the page started"
        local = _DOCUMENTED_SERVER.sub(self._server.url, command)
        return local.replace("curl ", "curl --noproxy '*' --fail-with-body ")
