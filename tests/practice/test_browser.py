import os

import pytest
from playwright.sync_api import expect

from bot.practice.sample import BRAK
from bot.practice.welcome import SUGGESTIONS
from tests.practice.page import CHROMIUM, TablePage, chromium
from tests.practice.program import serving

pytestmark = pytest.mark.skipif(not CHROMIUM and "CI" not in os.environ, reason="there is no chromium on PATH")
expect.set_options(timeout=60_000)


@pytest.fixture
def table(tmp_path):
    with serving(tmp_path, "practice", "--no-browser") as (_, address), chromium() as browser:
        yield TablePage(browser.new_page(viewport={"width": 1280, "height": 720}), address)


def test_a_newcomer_types_what_the_first_message_says(table):
    for text in (*SUGGESTIONS, "Viewing as"):
        expect(table.messages.last.get_by_text(text)).to_be_in_viewport()
    for line in SUGGESTIONS:
        table.type(line)
        expect(table.messages.filter(has_text=f"GM used {line.split()[0]}")).to_contain_text("d20")


def test_a_player_picks_a_command_from_the_list_and_presses_a_button(table):
    table.sit(BRAK)
    table.box.fill("/charge")
    table.page.get_by_role("option").filter(has_text="/charge").first.click()
    table.page.keyboard.type("og")
    table.page.get_by_role("option", name="Ogre").click()
    table.wait()
    with table.answered():
        table.page.get_by_role("button", name="Send").click()
    card = table.messages.filter(has_text=f"{BRAK} used /charge")
    expect(card.get_by_text("d20").first).to_be_in_viewport()
    expect(card.locator("figure img")).to_be_visible()
    table.press("End turn")
    expect(table.messages.last.get_by_text("Pip").first).to_be_in_viewport()
