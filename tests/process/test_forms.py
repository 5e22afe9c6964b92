"""The form to paste into, menus, and what /help and /roll say."""

from bot.ui import views
from bot.ui.message import Button, Entry, Menu, Message
from bot.ui.respond import send
from tests.wire.limits import walk_components

SHEET = "name,hp,ac\nWren,18,13"


def submit(game, form, text):
    return game.room.run(game.room.table.submit("gm", form, text))


def test_a_form_and_its_options_outlive_a_restart(game):
    form = game.play("gm> /encounter import side:the: guard hidden:True")
    game.play("! crash")
    submit(game, form, SHEET)
    assert (game["Wren"].side, game["Wren"].hidden) == ("the: guard", True)


def test_a_refused_paste_comes_back_in_the_form_even_after_a_restart(game):
    paste = " {``` " + "x" * 3994
    refusal = submit(game, game.play("gm> /encounter import side:party"), paste)
    assert refusal.private
    game.play("! crash")
    form = game.press("gm", game.button("Edit the paste"))
    assert [part["value"] for part in walk_components(form.modal["components"]) if "value" in part] == [paste]
    submit(game, form, SHEET)
    assert game["Wren"].side == "party"


def test_a_menus_pick_reaches_its_handler_after_the_ids_values(game, monkeypatch):
    got = []

    async def panel(interaction, *values):
        got.append(values)
        menu = Menu("Target", "details", ("menu", 7), [Entry("Ogre", "a:1", "Bloodied"), Entry("Orc", "2")], most=9)
        buttons = [Button(f"Blow {number}", "details", (number,)) for number in range(20)]
        await send(interaction, Message("Panel", buttons=buttons, menus=[menu], private=True))

    monkeypatch.setitem(views.HANDLERS, "details", panel)
    message = game.play("gm> /roll expression:1").original
    shown = game.press("gm", (message, {"custom_id": "details"}))
    assert [len(row["components"]) for row in shown.original.body["components"]] == [1, 5, 5, 5, 5]
    game.press("gm", game.button("Ogre"))
    assert got == [(), ("menu", "7", "a:1")]


def test_help_has_the_privacy_notice_and_the_credits(game):
    game.play("ana> /help\n? says /forgetme\n? says Creative Commons\n? says Open Game License\n? says OSRIC")
    game.play("ana> [Privacy and credits]\n? says cannot read chat\n? says Wizards of the Coast\n? says Mythmere")


def test_a_rolls_comment_is_shown_as_text(game):
    text = game.play("ana> /roll expression:1d1+4 Hide **now** @everyone").text
    assert text == "🎲 Hide \\*\\*now\\*\\* @\u200beveryone: 1d1 (1) +4 = **5**"
