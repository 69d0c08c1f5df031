import pytest

from dialog_nlu import FileError, InputError
from dialog_nlu.text.files import read_text
from dialog_nlu.text.marks import Mark, parse_marked, read_marked

LINES = "# 遊び\n\n[ガチャ](game)を回した\n何を飲む？ >> ［ほうじ茶］（drink）かな\n"


def test_marks_keep_their_character_spans():
    sentence = parse_marked("[外国人](person)参政権と[税](other)")
    assert sentence.text == "外国人参政権と税"
    assert sentence.marks == (Mark(0, 3, "person"), Mark(7, 8, "other"))


def test_a_sentence_is_written_as_it_was_read():
    line = "何を飲む？ >> [ほうじ茶](drink)かな"
    assert str(parse_marked(line)) == line


@pytest.mark.parametrize("line", ["ガチャを回した", "[](game)を回した", "[ガチャ]()を回した"])
def test_a_missing_mark_shows_how_to_write_one(line):
    with pytest.raises(InputError, match=r"\[ガチャ\]\(game\)"):
        parse_marked(line)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp932", "utf-16"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_files_read_the_same_however_they_were_saved(tmp_path, encoding, ending):
    path = tmp_path / "examples.txt"
    path.write_bytes(LINES.replace("\n", ending).encode(encoding))
    found = [(number, str(sentence)) for number, sentence in read_marked(path)]
    assert found == [(3, "[ガチャ](game)を回した"), (4, "何を飲む？ >> [ほうじ茶](drink)かな")]


def test_a_bad_line_is_named(tmp_path):
    path = tmp_path / "examples.txt"
    path.write_text(LINES + "印がない\n", encoding="utf-8")
    with pytest.raises(FileError, match=r"examples\.txt:5: no word is marked"):
        list(read_marked(path))


def test_missing_and_oversized_files_are_refused(tmp_path):
    with pytest.raises(FileError, match="cannot be read"):
        read_text(tmp_path / "absent.txt")
    (tmp_path / "large.txt").write_bytes(b"a" * 11)
    with pytest.raises(FileError, match="larger than the limit"):
        read_text(tmp_path / "large.txt", max_bytes=10)
