import json
import pickle
import zipfile
from pathlib import Path

import pytest

from dialog_nlu import Analyzer
from dialog_nlu.errors import FileError
from dialog_nlu.senses.definitions import definition
from tests.commands import jsonl, run

DOG = "02084071-n"
MARKED = """\
# Names of my own.
母に電話を[かけた](call)
明日また電話を[かけます](call)
壁に絵を[かける](hang)
コートを壁に[かけて](hang)おく
"""


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DIALOG_NLU_DATA", str(tmp_path / "data"))


def senses(*arguments, stdin=None, status=0):
    result = run("senses", *arguments, given=stdin)
    assert result.exit_code == status, result.output
    return result.output


def write(text, encoding="utf-8"):
    Path("in.txt").write_text(text, encoding=encoding)
    return "in.txt"


def sense_of(analyzer, text, lemma, topic=None):
    return next(word.sense for word in analyzer.analyze(text, topic=topic).words if word.lemma == lemma)


def test_tag_answers_each_span():
    spans = [{"start": 0, "end": 1, "lemma": "犬"}, {"start": 2, "end": 7}, {"start": 7, "end": 9}]
    answer = json.loads(senses("tag", stdin=json.dumps({"text": "犬とヌペロッタ\0 ", "senses": spans})))
    assert [span["synsets"] for span in answer["senses"]] == [[DOG], [], []]
    assert answer["senses"][0]["evidence"][0]["sense"] == DOG


@pytest.mark.parametrize("spans", [None, [1], [{"start": 0}], [{"start": 0, "end": 9}], [{"start": "0", "end": 1}]])
def test_tag_reports_a_bad_line_and_goes_on(spans):
    lines = jsonl({"text": "犬", "senses": spans}, {"text": "犬", "senses": []})
    bad, good = map(json.loads, senses("tag", stdin=lines, status=1).splitlines())
    assert "line 1" in bad["error"]
    assert good["senses"] == []


@pytest.mark.parametrize(
    ("arguments", "status", "expected"),
    [
        (["犬"], 0, DOG),
        (["かける"], 0, "Win 電話"),
        (["問題", "--topic", "j"], 0, "shared by"),
        (["問題", "--tagging", "first-match"], 0, "default        true"),
        (["ヌペロッタ"], 1, "senses train"),
        ([" "], 1, "give a word"),
    ],
)
def test_show(arguments, status, expected):
    assert expected in senses("show", *arguments, status=status)


@pytest.mark.parametrize(("tagging", "encoding"), [("vote", "utf-8-sig"), ("first-match", "cp932")])
def test_trained_lists_are_used(tagging, encoding):
    assert "かける: call, hang" in senses("train", write(MARKED, encoding))
    analyzer = pickle.loads(pickle.dumps(Analyzer(tagging=tagging, senses="senses.json")))
    assert sense_of(analyzer, "友達に電話をかけたい", "かける") == "call"
    assert sense_of(analyzer, "壁にかけてある", "かける") == "hang"
    assert sense_of(analyzer, "犬がいる", "犬") == DOG
    assert "SynV 電話" in senses("show", "かける", "--senses", "senses.json", "--tagging", tagging, "--top", "0")


def test_a_topic_is_evidence_and_an_unknown_word_can_be_taught():
    senses("train", write("topic: shop >> [ヌペロッタ](item)\ntopic: zoo >> [ヌペロッタ](beast)\n"))
    analyzer = Analyzer(senses="senses.json")
    assert [sense_of(analyzer, "ヌペロッタ", "ヌペロッタ", topic) for topic in ("shop", "zoo")] == ["item", "beast"]


def test_a_trained_synset_never_contradicts_the_category():
    senses("train", write(f"[パン]({DOG})を食べた"))
    assert sense_of(Analyzer(senses="senses.json"), "パンを食べた", "パン") == sense_of(
        Analyzer(), "パンを食べた", "パン"
    )


@pytest.mark.parametrize(
    ("command", "text", "expected"),
    [
        ("train", "[犬](a)\n印がない", "in.txt:2: no word is marked"),
        ("train", "[犬](99999999-n)", "in.txt:1: 99999999-n is no synset"),
        ("train", "犬[が](a)いる", "in.txt:1: が is not read as a noun"),
        ("train", "# 空", "has no sentences"),
        ("learn-corrections", "犬/めいし", "in.txt:1: めいし in 犬/めいし is not a part of speech"),
        ("learn-corrections", "親 として", "lower --min-split-count"),
    ],
)
def test_mistakes_are_named_and_nothing_is_saved(command, text, expected):
    assert expected in senses(command, write(text), status=1)
    assert not list(Path().glob("*.json"))


def test_only_a_file_of_the_same_kind_is_overwritten():
    assert "is not a file of learned senses" in senses("train", write(MARKED), "-o", "in.txt", status=1)
    assert Path("in.txt").read_text(encoding="utf-8") == MARKED
    assert senses("train", "in.txt") == senses("train", "in.txt")


@pytest.mark.parametrize(
    ("kind", "saved", "expected"),
    [
        ("senses", "{", "not valid JSON"),
        ("senses", '{"format": 1, "kind": "corrections"}', "does not hold learned senses"),
        ("senses", '{"format": 2, "kind": "senses"}', "has format 2"),
        ("senses", '{"format": 1, "kind": "senses", "words": {"犬": {}}}', "lacks the field"),
        ("senses", '{"format": 1, "kind": "senses", "words": []}', "is damaged"),
        (
            "corrections",
            '{"format": 1, "kind": "corrections", "splits": [{"old": "a", "new": "b/名詞"}]}',
            "not the same",
        ),
    ],
)
def test_a_bad_rule_file_is_refused(kind, saved, expected):
    with pytest.raises(FileError, match=expected):
        Analyzer(**{kind: write(saved)})


def test_corrections_from_draft_to_analysis():
    draft = senses("tokenize", write("親として言う\n客として来た\n\n例として挙げる\n"))
    fixed = draft.replace("と/助詞-格助詞 し/動詞-非自立可能 て/助詞-接続助詞", "として/助詞")
    assert "split rules: 1" in senses("learn-corrections", write(fixed))
    words = Analyzer(corrections="corrections.json").analyze("K-popの歌手として働く").words
    assert [(word.text, word.pos) for word in words[-2:]] == [("として", "particle"), ("働く", "verb")]


@pytest.mark.parametrize("is_zipped", [False, True])
def test_definitions_are_shown_once_imported(is_zipped):
    name, table = "omw-1.4/jpn/wn-data-jpn.tab", f"{DOG}\tjpn:def\t0\t吠える\n{DOG}\tjpn:def\t1\t動物\n"
    corpora = Path("nltk_data/corpora")
    (corpora / name).parent.mkdir(parents=True)
    assert "nltk.downloader" in senses("import-definitions", "nltk_data", status=1)
    if is_zipped:
        with zipfile.ZipFile(corpora / "omw-1.4.zip", "w") as archive:
            archive.writestr(name, table)
    else:
        (corpora / name).write_text(table, encoding="utf-8")
    assert definition(DOG) is None
    senses("import-definitions", "nltk_data")
    assert definition("00000000-n") is None
    assert "吠える; 動物" in senses("show", "犬")
