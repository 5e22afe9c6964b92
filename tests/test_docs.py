import re
from pathlib import Path

import pytest

from docs.make_reference import PAGE, reference
from tests.cogs.test_commands import leaves

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_reference_is_fresh_and_whole(room):
    text = PAGE.read_text("utf-8")
    assert text == reference(), "run: uv run python docs/make_reference.py"
    assert set(re.findall("## (.*)", text)) == {name for name, _ in leaves(room.table.discord.commands)}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_commands_exist(room, page):
    text, commands = page.read_text("utf-8"), dict(leaves(room.table.discord.commands))
    assert [link for link in re.findall(r"\]\((?!http)([^)#]+)", text) if not (page.parent / link).exists()] == []
    for name, options in re.findall(r"`(/[a-z]+(?: [a-z]+)?)((?: [a-z_]+:[^`]*)?)`", text):
        assert any(f"{known} ".startswith(f"{name} ") for known in commands), name
        known = {option["name"] for option in commands[name]["options"]} if options else set()
        assert set(re.findall(r" ([a-z_]+):", options)) - {"multiattack"} <= known, name
