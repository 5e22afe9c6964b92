from discord import ButtonStyle

from bot.ui.message import Button, Message
from bot.ui.views import view_of

ACT = Button("Act", "act", (1, 2), ButtonStyle.primary)
DETAILS = Button("Details", "details", (3,))


def buttons_of(view):
    return [(button.label, button.custom_id, button.style) for button in view.children]


async def test_a_row_is_not_reused_until_it_has_been_sent():
    first, second = view_of(Message(buttons=[ACT])), view_of(Message(buttons=[DETAILS]))
    assert buttons_of(first) == [("Act", "act:1:2", ButtonStyle.primary)]
    assert buttons_of(second) == [("Details", "details:3", ButtonStyle.secondary)]


async def test_a_reused_row_keeps_nothing_of_its_last_message():
    first = view_of(Message(buttons=[ACT, DETAILS]))
    first.give_back()
    second = view_of(Message(buttons=[DETAILS, ACT]))
    assert second is first
    assert buttons_of(second) == [
        ("Details", "details:3", ButtonStyle.secondary),
        ("Act", "act:1:2", ButtonStyle.primary),
    ]
