"""Word lists and logs, as people save them."""

import csv
import gzip
import io

import pytest

from dialog_nlu.errors import FileError
from dialog_nlu.store.logs import read_log
from dialog_nlu.store.records import TaughtWord, UnknownWord
from dialog_nlu.store.word_lists import read_word_list, word_list_bytes


def saved(tmp_path, name, text, encoding="utf-8"):
    data = text.encode(encoding)
    (tmp_path / name).write_bytes(gzip.compress(data) if name.endswith(".gz") else data)
    return tmp_path / name


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp932", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "word,category,canonical\nヌペ,food,ヌペロッタ\n抹茶ラテ,drink,\n",
        "ヌペ,food,ヌペロッタ\r\n\r\n,,\r\n抹茶ラテ,drink",
        "単語一覧\t\t\n\nカテゴリー\t単語\tメモ\t正規形\nfood\tヌペ\ta,b\tヌペロッタ\ndrink\t抹茶ラテ\n",
        'sep=;\nWORD ; Category ; Canonical form\n"ヌペ"; food ;ヌペロッタ\n抹茶ラテ;drink\n',
        "# words, by hand\nヌペ，food，ヌペロッタ\n抹茶ラテ，drink\n",
        "word,category,canonical\nヌペ,food,ヌペロッタ\nword,category,canonical\n抹茶ラテ,drink\n",
    ],
)
def test_word_lists(tmp_path, text, encoding):
    rows = read_word_list(saved(tmp_path, "words.csv", text, encoding))
    assert [row[1:] for row in rows] == [("ヌペ", "food", "ヌペロッタ"), ("抹茶ラテ", "drink", None)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("word,category\n\nヌペ\n", "words.csv:3: 'ヌペ' has no category"),
        ("ヌペ,food\n,food\n", "words.csv:2: the word is empty"),
        ('ヌペ,food\n"ア,food\nイ,food\n', "words.csv:2: is not valid CSV"),
        ("1,ヌペ,food,x\n", "words.csv:1: has more than three columns"),
        ("ア" * 201 + ",food", "words.csv:1: .*limit is 200"),
    ],
)
def test_mistakes_in_word_lists(tmp_path, text, message):
    with pytest.raises(FileError, match=message):
        read_word_list(saved(tmp_path, "words.csv", text))


def test_an_export_is_inert_in_a_spreadsheet_and_reads_back(tmp_path):
    risky = ["=1+1", "+81", "-a", "@b", "＝x", "'=1", "007", "1-2", "1e5", "TRUE"]
    taught = [TaughtWord(word, "food", word) for word in [*risky, "'tis", 'a,"b";c', "#タグ", "ヌペ"]]
    data = word_list_bytes(taught, [UnknownWord("=guess", "food", 0.5)])
    assert data.startswith(b"\xef\xbb\xbf")
    shown = [row[0] for row in csv.reader(io.StringIO(data.decode()))]
    assert {f"'{word}" for word in [*risky, "=guess"]} < set(shown)
    (tmp_path / "out.csv").write_bytes(data)
    assert [row[1:] for row in read_word_list(tmp_path / "out.csv")] == taught


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("log.txt", "# a note\n何食べた？\nパン\n\nやあ\n"),
        ("log.txt", "A: 何食べた？\nユーザー：パン\n\nA:やあ\n"),
        ("log.csv", "書き出し\n会話ID,話者,発話\n1,A,何食べた？\n1,B,パン\n2,A,やあ\n"),
        ("log.tsv", "text\tconversation_id\n何食べた？\t1\nやあ\t2\nパン\t1\n"),
        ("log.jsonl", '{"utterances": ["何食べた？", {"text": "パン"}]}\n\n{"text": "やあ"}\n'),
        ("log.jsonl.gz", '{"text":"何食べた？","conversation":1}\n{"text":"パン","conversation":1}\n["やあ"]'),
    ],
)
def test_logs(tmp_path, name, text):
    read = {logged[1:] for logged in read_log(saved(tmp_path, name, text))}
    assert read == {("何食べた？", ""), ("パン", "何食べた？"), ("やあ", "")}


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("log.jsonl", '{"text": "a"}\n{"text": ', "log.jsonl:2: is not a JSON object"),
        ("log.jsonl", "[" * 100_000, "log.jsonl:1: is not a JSON object"),
        ("log.jsonl", '{"said": "a"}', "log.jsonl:1: has no utterance"),
        ("log.csv", "1,A,こんにちは\n", "log.csv:1: .*no header"),
    ],
    ids=["cut", "nested", "no text", "no header"],
)
def test_mistakes_in_logs(tmp_path, name, text, message):
    with pytest.raises(FileError, match=message):
        read_log(saved(tmp_path, name, text))
