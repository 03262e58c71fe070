import re
import shlex
from pathlib import Path

import pytest
from django.core.management import get_commands, load_command_class

from config import cli
from tools import write_reference

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def test_the_reference_is_up_to_date():
    up_to_date = write_reference.PAGE.read_text(encoding="utf-8") == write_reference.render_page()
    assert up_to_date, "Run: uv run python -m tools.write_reference"


def test_every_setting_is_in_the_reference():
    source = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "config").rglob("*.py"))
    assert set(re.findall(r'"(ANNEX_[A-Z_]+|DATABASE_URL)"', source)) == set(write_reference.SETTINGS)


@pytest.mark.parametrize("name", cli.own_commands())
def test_every_command_and_argument_has_help(name):
    command = load_command_class("config", name)
    assert command.help
    assert [action.dest for action in command.create_parser("annex", name)._actions if not action.help] == []


def test_the_readme_leads_to_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"({page.relative_to(ROOT).as_posix()})" not in readme] == []


@each_page
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert targets or page.name != "README.md"
    assert [target for target in targets if not (page.parent / target).exists()] == []


@each_page
def test_the_commands_that_it_shows_exist_with_those_options(page):
    text = page.read_text(encoding="utf-8")
    lines = re.findall(r"^(?:\$ )?(?:uv run )?annex ([a-z].*)", text, re.MULTILINE)
    assert lines or page.name != "README.md"
    for line in lines:
        name, *arguments = shlex.split(line.rstrip("\\"), comments=True)
        options = (
            load_command_class(get_commands()[name], name).create_parser("annex", name)._option_string_actions
        )
        assert [
            word for word in arguments if re.fullmatch("--?[a-z][a-z-]*", word) and word not in options
        ] == []
