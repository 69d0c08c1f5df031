"""Finding the files of a bot that do less than their author thinks."""

from contextlib import suppress
from pathlib import Path

from dialog_nlu.dialogue import schema
from dialog_nlu.dialogue.definition import Place
from dialog_nlu.dialogue.reading.folder import BOT_FILES, EXAMPLES_FILE, INTENT_FILES, WORDS_FILE, FolderReader
from dialog_nlu.errors import FileError
from dialog_nlu.text.yaml_files import read_yaml

# Each file, and names that it gets by mistake.
_MISNOMERS = {
    WORDS_FILE: ("word.csv", "words.csv.txt", "words.csv.csv", "words.tsv", "words.xlsx"),
    EXAMPLES_FILE: ("example.txt", "examples.txt.txt"),
    INTENT_FILES[0]: ("nlu.yml.txt", "nlu.md", "data/nlu.yml"),
}


def check_files(reader: FolderReader) -> None:
    for path, fix in _unread(reader).items():
        reader.problems.warn(Place(str(path), None), f"is not read: {fix}")
    if reader.intents_file:
        _check_examples(reader, reader.intents_file)


def _unread(reader: FolderReader) -> dict[Path, str]:
    folder = reader.bot.folder
    unread: dict[Path, str] = {}
    present = {
        path.relative_to(folder).as_posix().lower(): path for path in (*folder.glob("*"), *folder.glob("data/*"))
    }
    for name, misnomers in _MISNOMERS.items():
        if not (reader.intents_file if name in INTENT_FILES else (folder / name).exists()):
            paths = (present[other] for other in (name, *misnomers) if other in present)
            unread |= dict.fromkeys(paths, f"save it as {name}, beside {reader.file.name}")
    for first, second in (BOT_FILES, INTENT_FILES):
        if (folder / first).exists() and (folder / second).exists() and folder / second != reader.file:
            unread[folder / second] = f"{first} is read instead, so move its content there"
    read = {path.resolve() for path in (reader.file, *reader.included)}
    for place in {folder, folder / "rules", *(path.parent for path in reader.included)}:
        for path in place.glob("*.y*ml"):
            if path.resolve() not in read and path.name[0] != "." and _is_part(path):
                unread.setdefault(path, f"add it to `include` in {reader.file.name}")
    return unread


def _is_part(path: Path) -> bool:
    with suppress(FileError):
        if path.is_file() and (keys := read_yaml(path).mapping("it").keys() - {"format"}):
            return keys <= schema.PART.keys() and path.name not in BOT_FILES
    return False


def _check_examples(reader: FolderReader, file: Path) -> None:
    from dialog_nlu.intents.nlu_file import read_training_data

    data = read_training_data(read_yaml(file))
    firsts: dict[str, tuple[str, int]] = {}
    for (intent, text, _), line in zip(data.examples, data.lines, strict=True):
        first_intent, first_line = firsts.setdefault(text, (intent, line))
        if first_intent != intent:
            problem = f"{text!r} is also an example of {first_intent!r}, on line {first_line}: keep one"
            reader.problems.warn(Place(str(file), line), problem)
