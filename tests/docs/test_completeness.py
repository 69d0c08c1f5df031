import re
from urllib.parse import unquote

import click
import pytest

from dialog_nlu.cli.main import cli
from tests.docs.pages import FENCE, PAGES, ROOT, examples_in, links_in, name_of, read

VISIBLE = [re.sub(r"<!--.*?-->", "", read(page), flags=re.DOTALL) for page in PAGES]


def commands_under(group, path=()):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        yield pytest.param(" ".join((*path, name)), command, id="-".join((*path, name)))
        if isinstance(command, click.Group):
            yield from commands_under(command, (*path, name))


def anchors_of(page):
    """As GitHub makes them."""
    headings = re.findall(r"(?m)^#+ (.*)", FENCE.sub("", read(page)))
    return {re.sub(r"[^\w\- ]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize(("name", "command"), list(commands_under(cli)))
def test_each_option_is_on_a_page_that_names_its_command(name, command):
    pages = "\n".join(text for text in VISIBLE if re.search(rf"(dialog-nlu |`){name}(?![\w-])", text))
    assert pages, f"no page names {name}"
    options = [max(option.opts, key=len) for option in command.params if isinstance(option, click.Option)]
    assert [option for option in options if not re.search(rf"{option}(?![\w-])", pages)] == []


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_somewhere(page):
    def is_broken(link):
        path, _, anchor = unquote(link).partition("#")
        target = page.parent / path if path else page
        return not target.exists() or (anchor and anchor not in anchors_of(target))

    assert [link for link in links_in(read(page)) if "://" not in link and is_broken(link)] == []


def test_the_readme_links_to_every_page():
    linked = {ROOT / link.partition("#")[0] for link in links_in(read(ROOT / "README.md"))}
    assert set(PAGES) - linked == {ROOT / "README.md"}


def test_the_readmes_are_in_step():
    def outline(name):
        text = read(ROOT / name)
        blocks = [(example.language, example.body) for example in examples_in(text)]
        return blocks, {link for link in links_in(text) if not link.startswith("README")}, text.count("\n## ")

    assert outline("README.ja.md") == outline("README.md")
