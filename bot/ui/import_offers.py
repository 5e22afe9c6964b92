"""A file that is not added as it stands: some creatures are bad, or there are more than are wanted.

What was read waits in memory. Nothing has changed yet, so a restart costs only a second upload.
"""

import math
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

import msgspec
from cachetools import TTLCache
from discord import ButtonStyle

from bot.errors import Refusal
from bot.importing.results import MAX_RESULT, Imported
from bot.model.narration import Card, Step, plural
from bot.spelling import fold
from bot.ui import uploads
from bot.ui.app import Interaction
from bot.ui.cards import private_card
from bot.ui.message import Button, Entry, Menu, Message
from bot.ui.respond import send
from bot.ui.views import on_press, take_off_pressed

Add = Callable[[Interaction, Imported], Awaitable[None]]
MINUTES = 30
_MOST_WAITING = 2 * MAX_RESULT  # over all users
_IN_A_MENU = 25
_ON_A_PAGE = 4 * _IN_A_MENU


@dataclass(slots=True)
class _Offer:
    number: str
    imported: Imported
    add: Add
    is_taken: bool = False


# By user and channel, so that a newer upload replaces an older one.
_waiting: TTLCache[tuple[int, int | None], _Offer] = TTLCache(
    _MOST_WAITING, MINUTES * 60, getsizeof=lambda offer: len(msgspec.json.encode(offer.imported.creatures))
)


async def add_or_offer(
    interaction: Interaction, imported: Imported, add: Add, *, room: int, wants_to_pick: bool = False
) -> None:
    count, bad = len(imported.creatures), imported.refused
    if not count and len(bad) == 1:
        raise Refusal(bad[0])
    if not bad and count <= room and not wants_to_pick:
        await add(interaction, imported)
        return
    offer = _waiting[interaction.user.id, interaction.channel_id] = _Offer(str(interaction.id), imported, add)
    if not bad:
        await send(interaction, _picker(offer, 0, f"There is room for {room}. " if count > room else ""))
        return
    notes = [f"{plural(count, 'creature')} can be added."] if count else []
    message = private_card(
        Card(f"Nothing was imported: {len(bad)} could not be read", notes, [Step("Why", bad)]), gm=True
    )
    rest = Button(f"Add the other {count}", "import-rest", (offer.number,), ButtonStyle.primary)
    some = Button("Pick some", "import-page", (offer.number, "first"))
    message.buttons = [*([rest] if 0 < count <= room else []), *([some] if count > 1 else [])]
    await send(interaction, message, *uploads.edit_offer(interaction))


def _picker(offer: _Offer, page: int, opening: str = "") -> Message:
    creatures = offer.imported.creatures
    pages = math.ceil(len(creatures) / _ON_A_PAGE)
    by_name = sorted(range(len(creatures)), key=lambda at: fold(creatures[at].name))
    entries = [
        Entry(creatures[at].name, str(at), f"{creatures[at].max_hp} HP, AC {creatures[at].ac}")
        for at in by_name[page * _ON_A_PAGE : (page + 1) * _ON_A_PAGE]
    ]
    parts = [entries[start : start + _IN_A_MENU] for start in range(0, len(entries), _IN_A_MENU)]
    menus = [
        Menu(f"{part[0].label} to {part[-1].label}", "import-pick", (offer.number, at), part, _IN_A_MENU)
        for at, part in enumerate(parts)
    ]
    turns = (("Previous", page - 1), ("Next", page + 1))
    buttons = [Button(label, "import-page", (offer.number, to)) for label, to in turns if 0 <= to < pages]
    text = f"This file has {plural(len(creatures), 'creature')}. {opening}Pick those to add."
    return Message(text + (f" Page {page + 1} of {pages}." if pages > 1 else ""), None, buttons, menus, private=True)


def _offer(interaction: Interaction, number: str) -> _Offer:
    offer = _waiting.get((interaction.user.id, interaction.channel_id))
    if offer is None or offer.number != number:
        raise Refusal(f"That file is no longer here: Fracas holds your latest for {MINUTES} minutes. Import it again.")
    return offer


@on_press("import-rest")
async def _add_the_rest(interaction: Interaction, number: str) -> None:
    offer = _offer(interaction, number)
    if offer.is_taken:
        raise Refusal("Those have been added already.")
    offer.is_taken = True
    try:
        await offer.add(interaction, offer.imported)
    except Refusal:
        offer.is_taken = False
        raise
    await take_off_pressed(interaction)


@on_press("import-page")
async def _turn_page(interaction: Interaction, number: str, page: str) -> None:
    message = _picker(_offer(interaction, number), 0 if page == "first" else int(page))
    message.replaces = page != "first"  # the list of bad creatures stays
    await send(interaction, message)


@on_press("import-pick")
async def _add_picked(interaction: Interaction, number: str, _menu: str, *picked: str) -> None:
    offer = _offer(interaction, number)
    await offer.add(interaction, offer.imported.only([int(at) for at in picked]))
