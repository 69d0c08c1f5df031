import gzip
import io
import zipfile

import pytest

from dialog_nlu import FileError
from dialog_nlu.text.files import read_text

TEXTS = ["会,event\n", "ラーメン,food\n車,vehicle\n", "ﾁｮｺ,food\n", "[餃子](food)と[薔薇](plant)、どれにするか\n"]


@pytest.fixture
def read(tmp_path):
    def run(data, **options):
        (tmp_path / "単語.csv").write_bytes(data)
        return read_text(tmp_path / "単語.csv", **options)

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp932", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_even_a_short_file_is_read_as_it_was_written(read, encoding, newline):
    assert [read(text.replace("\n", newline).encode(encoding)) for text in TEXTS] == TEXTS


@pytest.mark.parametrize(
    "data",
    [
        "".join(TEXTS).encode("euc_jp"),
        gzip.compress("".join(TEXTS).encode(), mtime=0) + b"\x81",
        "".join(TEXTS).encode() + "寿司,food\n".encode("cp932"),
        "a\n寿司".encode("utf-16")[:-1],
    ],
    ids=["euc-jp", "binary", "mixed", "cut short"],
)
def test_what_would_be_mojibake_is_refused(read, data):
    with pytest.raises(FileError, match="save it as UTF-8"):
        read(data)


def test_a_stray_nul_does_not_make_a_file_utf16(read):
    assert read("昨日ラーメンを\0食べたよ、おいしかった\n".encode()) == "昨日ラーメンを\0食べたよ、おいしかった\n"


def test_joined_files_lose_each_bom(read):
    assert read("猫\n".encode("utf-8-sig") * 2) == "猫\n猫\n"


def test_a_file_past_the_limit_is_refused(read):
    with pytest.raises(FileError, match="larger than the limit of 1 MB"):
        read(b"a" * (2**20 + 1), max_bytes=2**20)


def test_a_workbook_is_named_as_one(read):
    workbook = io.BytesIO()
    with zipfile.ZipFile(workbook, "w") as archive:
        archive.writestr("xl/workbook.xml", "<workbook/>")
    with pytest.raises(FileError, match="save it as CSV"):
        read(workbook.getvalue())
