import os

import pytest
from playwright.sync_api import expect

from bot.practice.sample import BRAK
from tests.practice.page import CHROMIUM, TablePage, chromium
from tests.practice.program import serving

pytestmark = pytest.mark.skipif(not CHROMIUM and "CI" not in os.environ, reason="there is no chromium on PATH")
expect.set_options(timeout=60_000)


@pytest.fixture
def table(tmp_path):
    """At a phone's size."""
    with serving(tmp_path, "practice", "--no-browser") as (_, address), chromium() as browser:
        yield TablePage(browser.new_page(viewport={"width": 390, "height": 844}), address)


def in_view(table, label):
    expect(table.messages.get_by_role("button", name=label).last).to_be_in_viewport()
    return label


def test_a_newcomer_finds_each_next_button_in_view(table):
    table.press(in_view(table, "Act"))
    table.pick("Charge")
    expect(table.messages.filter(has_text="Brak charges Ogre").locator("figure img")).to_be_visible()
    table.press(in_view(table, "End turn"))
    table.press(in_view(table, "Athletics"))
    table.press(in_view(table, "Act"))
    table.press(in_view(table, "Move"))
    in_view(table, "Back")


def test_a_phone_shows_the_map_at_first_and_can_send_a_command_with_a_long_description(table):
    expect(table.messages.locator("figure img").last).to_be_in_viewport(ratio=0.9)
    table.box.fill("/undo")
    table.page.get_by_role("option").filter(has_text="/undo").first.click()
    expect(table.page.get_by_role("button", name="Send")).to_be_in_viewport()


def test_the_same_entry_can_be_picked_again_after_going_back(table):
    table.press("Act")
    table.pick("Shove (prone)")
    table.press("Back")
    table.pick("Shove (prone)")
    expect(table.messages.last).to_contain_text("on whom?")


def test_a_command_is_picked_from_the_list_with_suggestions_before_any_letter(table):
    table.box.fill("/charge")
    table.page.get_by_role("option").filter(has_text="/charge").first.click()
    table.page.get_by_role("option", name="Ogre").click()
    table.wait()
    with table.answered():
        table.page.get_by_role("button", name="Send").click()
    expect(table.messages.filter(has_text=f"{BRAK} used /charge")).to_contain_text("d20")

    table.box.fill("/encounter log")
    table.box.press("Enter")
    with table.answered():
        table.page.get_by_role("button", name="Send").click()
    log = table.messages.filter(has_text="The fight so far")
    expect(log).to_contain_text(f"@{BRAK}")
    expect(log).not_to_contain_text("<@")
