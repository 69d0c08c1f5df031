"""Finding Japanese WordNet's definitions in a user's own NLTK data."""

import zipfile
from collections import defaultdict
from pathlib import Path

from dialog_nlu.build.wordnet import table_rows
from dialog_nlu.errors import FileError, InputError, needs_extra

_TABLE = "omw-1.4/jpn/wn-data-jpn.tab"


def _usual_folders() -> list[Path]:
    with needs_extra("finding NLTK's data", "definitions"):
        import nltk

    return [Path(folder) for folder in nltk.data.path]


def _read_table(corpora: Path) -> str | None:
    """NLTK's downloader leaves the table in a zip file, and other packages unpack it."""
    unpacked, archive = corpora / _TABLE, corpora / "omw-1.4.zip"
    try:
        if unpacked.is_file():
            return unpacked.read_text(encoding="utf-8")
        return zipfile.Path(archive, _TABLE).read_text(encoding="utf-8") if archive.is_file() else None
    except (OSError, KeyError, UnicodeDecodeError, zipfile.BadZipFile) as error:
        raise FileError(corpora, None, f"has a damaged omw-1.4 ({error}): download it again") from error


def read_definitions(nltk_data: Path | None) -> dict[str, str]:
    """The definitions by synset, from the given folder or from the first of NLTK's own that has them."""
    folders = [nltk_data] if nltk_data else _usual_folders()
    for corpora in (place for folder in folders for place in (folder / "corpora", folder)):
        parts = defaultdict(list)
        for synset, text in table_rows(_read_table(corpora) or "", "jpn:def"):
            parts[synset].append(text)
        if parts:
            return {synset: "; ".join(texts) for synset, texts in parts.items()}
    raise InputError(
        f"Japanese WordNet is not in {', '.join(map(str, folders))}: run `python -m nltk.downloader omw-1.4`,"
        " or name your nltk_data folder"
    )
