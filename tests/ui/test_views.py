from discord import ButtonStyle

from bot.ui.message import Button, Message
from bot.ui.views import borrow_row

ACT = Button("Act", "act", (1, 2), ButtonStyle.primary)
DETAILS = Button("Details", "details", (3,))


def buttons_of(view):
    return [(button.label, button.custom_id, button.style) for button in view.children]


async def test_a_row_is_not_reused_until_it_has_been_sent():
    first, second = borrow_row(Message(buttons=[ACT])), borrow_row(Message(buttons=[DETAILS]))
    assert buttons_of(first) == [("Act", "act:1:2", ButtonStyle.primary)]
    assert buttons_of(second) == [("Details", "details:3", ButtonStyle.secondary)]


async def test_a_reused_row_keeps_nothing_of_its_last_message():
    first = borrow_row(Message(buttons=[ACT, DETAILS]))
    first.give_back()
    second = borrow_row(Message(buttons=[DETAILS, ACT]))
    assert second is first
    assert buttons_of(second) == [
        ("Details", "details:3", ButtonStyle.secondary),
        ("Act", "act:1:2", ButtonStyle.primary),
    ]
