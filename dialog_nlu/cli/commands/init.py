"""dialog-nlu init"""

import shlex
from pathlib import Path

import click

from dialog_nlu.cli.output import printable
from dialog_nlu.dialogue.schema import schema_text
from dialog_nlu.errors import FileError
from dialog_nlu.text.writing import writing

STARTER = Path(__file__).parents[2] / "dialogue" / "starter"


@click.command()
@click.argument("folder", type=click.Path(path_type=Path), default=".")
def command(folder: Path) -> None:
    """Write a small working bot, with a test, into FOLDER. No file is overwritten."""
    files = {path.relative_to(STARTER): path.read_bytes() for path in sorted(STARTER.rglob("*")) if path.is_file()}
    files[Path("bot.schema.json")] = schema_text().encode()
    with writing(folder):
        for name in (*files, Path("bot.yml")):
            if (folder / name).exists():
                raise FileError(folder / name, None, "exists already: name a new folder")
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            with (folder / name).open("xb") as file:
                file.write(content)
    shown = printable(shlex.quote(str(folder)))
    click.echo(f"Wrote {', '.join(name.as_posix() for name in files)} in {shown}. Try:")
    for verb in ("chat", "check", "test"):
        click.echo(f"  dialog-nlu {verb} {shown}")
