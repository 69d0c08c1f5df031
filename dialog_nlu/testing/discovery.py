"""Which files are scripts: every .txt under the tests/ folder of a bot."""

from pathlib import Path

SUFFIX = ".txt"
FOLDER = "tests"


def is_script_name(path: Path) -> bool:
    """Editors and macOS leave hidden copies beside a file."""
    return path.suffix.lower() == SUFFIX and not path.name.startswith((".", "~$"))


def scripts_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if is_script_name(path) and not path.is_dir())


def bot_file_of(path: Path) -> Path | None:
    """The bot.yaml of the bot whose tests/ folder this is, or is in."""
    for folder in (path, *path.parents):
        for name in ("bot.yaml", "bot.yml") if folder.name == FOLDER else ():
            if (folder.parent / name).is_file():
                return folder.parent / name
    return None
