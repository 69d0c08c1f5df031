import os
import shutil
import sysconfig

import pytest

from tests.docs.pages import PAGES, ROOT, examples_in, name_of, read
from tests.docs.reader import Reader


@pytest.fixture
def follow(tmp_path, monkeypatch):
    """Follows a page's text in a folder that has nothing but examples/."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    monkeypatch.setenv("DIALOG_NLU_DATA", str(tmp_path / "data"))
    for setting in ("DIALOG_NLU_STORE", "DIALOG_NLU_TOKEN"):
        monkeypatch.delenv(setting, raising=False)

    def follow(text):
        with Reader() as reader:
            for example in examples_in(text):
                try:
                    reader.follow(example)
                except Exception as error:
                    error.add_note(f"in the example at line {example.line}")
                    raise

    return follow


@pytest.mark.skipif(os.name != "posix", reason="the examples are written for a POSIX shell")
@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_the_examples_work(follow, page):
    follow(read(page))


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("```sh\nfalse | cat\n```", "false"),
        ("```console\n$ echo a\nb\n```", "'b' is not in"),
        ("```python\nprint(1)  # 2\n```", "'2' is not in"),
        ("```yaml\nformat: 1\nrule: []\n```", "rule"),
        ("```text\nunexplained\n```", "needs a comment"),
        ("<!-- skip -->\n```sh\nfalse\n```", "say why"),
        ("<!-- file: a.txt -->\nprose\n```text\na\n```", "no block follows"),
    ],
)
def test_a_wrong_example_fails(follow, text, complaint):
    with pytest.raises(AssertionError, match=complaint):
        follow(text)
