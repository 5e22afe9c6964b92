"""The log: who did and rolled what, undone or not."""

from collections.abc import Sequence

from discord import Embed

from bot.model.narration import Card
from bot.store.journal import Entry
from bot.ui.embeds import INK
from bot.ui.message import Button, Message
from bot.ui.text import clip, markdown, mention

ENTRIES = 10
ROOM = 3900
ENTRY_ROOM = 900


def log_page(told: Sequence[tuple[Entry, list[Card]]], *, gm: bool) -> Message:
    """`told` is newest first, with one more than a page holds if there are more."""
    blocks: list[str] = []
    earlier = None
    for index, (entry, cards) in enumerate(told):
        block = "\n".join(
            _block(entry, card, told[index + 1 :], gm=gm) for card in cards if gm or card.audience != "gm"
        )
        if index == ENTRIES or (blocks and sum(map(len, blocks)) + len(block) + 2 * len(blocks) > ROOM):
            earlier = Button("Earlier", "log", (entry.encounter, entry.revision))
            break
        if block:
            blocks.append(_whole_lines(block, ROOM))
    embed = Embed(title="The fight so far", description="\n\n".join(reversed(blocks)) or "Nothing here.", colour=INK)
    return Message(embed=embed, buttons=[earlier] if earlier else (), private=True)


def _lines(card: Card) -> list[str]:
    return [line for step in card.steps for line in step.lines]


def _block(entry: Entry, card: Card, older: Sequence[tuple[Entry, list[Card]]], *, gm: bool) -> str:
    lines = _lines(card)
    if entry.kind == "answer":  # only what is new since the question was put
        before = (
            _lines(cards[0]) for old, cards in older if old.origin == entry.origin and old.kind in ("command", "answer")
        )
        lines = next(
            (lines[len(known) :] for known in before if known != lines and lines[: len(known)] == known), lines
        )
    shown = filter(None, (markdown(line, gm=gm) for line in (*card.notes, *lines)))
    outcome = f" · {card.outcome}" if card.outcome else ""
    head = f"<t:{entry.at}:t> {mention(entry.user)} · {markdown(card.title, gm=gm)}{outcome}"
    return _whole_lines("\n> ".join([head, *shown]), ENTRY_ROOM)


def _whole_lines(text: str, most: int) -> str:
    """A cut inside a line could part an escape from what it defuses."""
    if len(text) <= most:
        return text
    kept = text[:most].rpartition("\n")[0]
    return f"{kept}\n> …" if kept else clip(text, most)
