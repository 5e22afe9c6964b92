"""A card as one embed, for one audience, within Discord's limits."""

from discord import Embed

from bot.dice import ENTERED
from bot.model.narration import SECRET, Card, plural, reveal
from bot.ui.text import clip, heading, markdown, plain

# Short of Discord's 6,000, 25 and 1,024, for a title, a footer and characters that count twice.
ROOM = 5200
MOST_FIELDS = 22
FIELD = 1000
DESCRIPTION = 1500
BLANK = "\u200b"

INK, WAITING = 0x5865F2, 0xE69F00
_OUTCOMES = {"Success": ("✅", 0x009E73), "Failure": ("❌", 0xD55E00), "Avoided": ("↪️", 0x56B4E9)}

Field = tuple[str, str]


def has_secrets(card: Card) -> bool:
    return any(SECRET in line for step in card.steps for line in step.lines) or any(SECRET in n for n in card.notes)


def card_embed(card: Card, *, gm: bool, question: Field | None = None) -> tuple[Embed, bool]:
    """The embed, and whether it holds the whole card."""
    fields = _fields(card, gm=gm)
    notes = "\n".join([f"ℹ️ {text}" for note in card.notes if (text := reveal(note, gm=gm))])
    opening = [markdown(notes)] if notes else []
    while fields and fields[0][0] == BLANK and sum(map(len, opening)) + len(fields[0][1]) < DESCRIPTION:
        opening.append(fields.pop(0)[1])
    description = "\n".join(opening)
    fields += [question] if question else []
    fitted = _fit(fields, ROOM - min(DESCRIPTION, len(description)))
    colour = WAITING if question else _OUTCOMES[card.outcome][1] if card.outcome and not card.verdict else INK
    embed = Embed(title=heading(card.title, gm=gm), description=clip(description, DESCRIPTION) or None, colour=colour)
    has_entered_dice = ENTERED in description
    for name, value in fitted:
        embed.add_field(name=name, value=value, inline=False)
        has_entered_dice |= ENTERED in value
    if has_entered_dice:
        embed.set_footer(text=f"{ENTERED} entered from real dice")
    return embed, fitted is fields and len(description) <= DESCRIPTION


def card_text(card: Card, *, gm: bool) -> str:
    """The whole card, however long."""
    steps = ((step.title, [line for line in step.lines if plain(line, gm=gm)]) for step in card.steps)
    blocks = ["\n".join(filter(None, [title, *lines])) for title, lines in steps if lines]
    return plain("\n\n".join([card.title, *card.notes, *blocks]), gm=gm)


def _fields(card: Card, *, gm: bool) -> list[Field]:
    fields = []
    for step in card.steps:
        text = markdown("\n".join(step.lines), gm=gm)
        is_outcome = step.title == (card.verdict or card.outcome)
        name = _outcome_of(card, gm=gm) if is_outcome else heading(step.title, gm=gm)
        values = _chunks(text)
        if is_outcome and len(values) > 1:
            # The outcome names the last field, so its first lines stay there and the rest go before.
            fields += [*((BLANK, value) for value in values[1:]), (name, values[0])]
        else:
            for index, value in enumerate(values):
                fields.append((BLANK if index or not name else name, value))
    return fields


def _outcome_of(card: Card, *, gm: bool) -> str:
    if not card.verdict:
        return f"{_OUTCOMES[card.outcome or 'Success'][0]} {card.outcome}"
    mark, whose = ("🏳️", "a success") if card.outcome == "Success" else ("🛡️", "a failure")
    return f"{mark} {clip(heading(card.verdict, gm=gm), 200)} ({whose} for the other side)"


def _chunks(text: str) -> list[str]:
    chunks: list[str] = []
    for line in filter(None, text.split("\n")):
        if chunks and len(chunks[-1]) + len(line) < FIELD:
            chunks[-1] += f"\n{line}"
        else:
            chunks.append(clip(line, FIELD))
    return chunks


def _fit(fields: list[Field], room: int) -> list[Field]:
    """Leaves out the middle, since the start says what this is and the end says how it stands."""
    sizes = [len(name) + len(value) for name, value in fields]
    if len(fields) <= MOST_FIELDS and sum(sizes) <= room:
        return fields
    room -= sum(sizes[-2:]) + 100
    kept = 0
    while kept < MOST_FIELDS - 3 and (room := room - sizes[kept]) >= 0:
        kept += 1
    lines = sum(value.count("\n") + 1 for _, value in fields[kept:-2])
    return [*fields[:kept], ("…", f"{plural(lines, 'more line')}: press Details to read them all."), *fields[-2:]]
