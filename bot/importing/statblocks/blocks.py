"""Stat blocks as text, pasted or in a file."""

import re
from functools import partial

from bot.errors import Refusal
from bot.importing.raw_creature import RawCreature, Reading, located
from bot.importing.statblocks import notation_5e
from bot.importing.statblocks.columns import one_column
from bot.importing.statblocks.figure_lines import not_understood, sort_out
from bot.importing.statblocks.jotted_5e import jotted_attacks
from bot.importing.statblocks.layouts import ARMOR, Layout, Row, check_ruleset, layout_of
from bot.importing.statblocks.plain_text import plain_lines
from bot.importing.statblocks.prose_5e import read_entries
from bot.importing.statblocks.run_on import cut_apart
from bot.importing.statblocks.scores_5e import read_scores
from bot.importing.statblocks.splitting import Block, blocks_of, rows_of
from bot.importing.statblocks.titles import SIZE
from bot.model.vocabulary import Vocabulary
from bot.sheets.text import quoted, without_notes

_TITLE = re.compile(
    r"(?P<name>.{1,120}?)(?:[ ,(-]{1,3}(?:CR|Challenge) (?P<rating>\d{1,2}(?:/\d{1,2})?)\)?)?"
    r"(?: \(?[x×] ?(?P<count>[1-9]\d?)\)?)?"
)


def _titled(name: str) -> str:
    return re.sub(r"\w[\w']*", lambda word: word[0].capitalize(), name) if name.isupper() else name


def _beside_the_name(title: str) -> tuple[str, str, int]:
    """The name, the challenge rating and the count of "Bog Rat (CR 1/8) x3"."""
    found = _TITLE.fullmatch(title)
    return (found["name"], found["rating"] or "", int(found["count"] or 1)) if found else (title, "", 1)


def _check_one_creature(size_line: str) -> None:
    between_sizes = SIZE.split(without_notes(size_line).lower())[1:-1]
    if any(not re.search(r"\b(?:or|to|of)\b|[,;/-]", between) for between in between_sizes):
        raise Refusal(
            "It has a column for each of several creatures, and nothing marks where the columns part."
            " Paste one column at a time, or put tabs or | between them."
        )


def _creature(block: Block, layout: Layout, words: Vocabulary) -> RawCreature:
    title = block.title
    name = title.name or next((row.value for row in block.body if row.label == "name"), "")
    name, rating, count = _beside_the_name(name)
    place = f"{quoted(name) if name else 'The stat block'} at line {block.number}"
    with located(place):
        check_ruleset("\n".join(row.text for row in block.body), words)
        found = sort_out(block.body, layout)
        above = {row.label: row.value for row in title.between if row.label and row.value[:1].isdigit()}
        rated = {layout.labelled("CR")[0]: rating} if rating and layout.labelled("CR")[0] else {}
        figures = {"size type": title.size} | rated | above | found.figures | {"name": _titled(name)}
        _check_one_creature(figures["size type"] or figures.get("size", ""))
        notes = not_understood(found.unknown)
        notes += [f"the number beside its name was read as {count} of them"] if count > 1 else []
        if skipped := [row for row in title.between if row.label not in above and row.text != name]:
            notes.append(f"the text below the name was not read: {quoted(skipped[0].text)}")
        if layout.translate:
            fields, left_out = layout.translate(figures)
            specials = layout.specials(figures, [row.text for row in block.body]) if layout.specials else []
            if found.prose:
                notes.append(f"the text below the figures was not read{', but for its specials' if specials else ''}")
            return RawCreature(place, fields, left_out + notes, entries=specials, count=count)
        scores, saves = read_scores(found.scores, notes)
        figures |= scores | {"saving throws": ", ".join([*saves, figures.get("saving throws", "")])}
        attacks, prose = jotted_attacks(found.prose, notes)
        raw = notation_5e.creature(place, notation_5e.Block5e(figures, read_entries(prose, notes), notes=notes))
        raw.lists["attacks"] = attacks
        raw.count = count
        return raw


def _without_hit_points(armor: Row) -> RawCreature:
    raise Refusal(f"The stat block around line {armor.number} has no hit points. Add them, or leave it out.")


def no_creature(text: str) -> Refusal:
    if link := re.fullmatch(r"\s*https?://([^/\s]{1,60})\S*", text):
        return Refusal(f"Fracas does not open links. Export the sheet from {link[1]}, and attach that file.")
    return Refusal(
        "No creature was found. A stat block needs a name, then lines for armor class and hit points or Hit Dice."
        " A spreadsheet needs a header row with name and hp."
    )


def read_stat_blocks(text: str, words: Vocabulary) -> Reading | None:
    """None unless the text has a stat block."""
    layout = layout_of(words)
    lines = [*cut_apart(plain_lines(text), layout)]
    check_ruleset("\n".join(line.text for line in lines), words)
    blocks = list(blocks_of(rows_of(one_column(lines, layout), layout)))
    if len(blocks) < 2:
        return None
    above = blocks[0].body
    readers = [
        partial(_without_hit_points, row) for row in above if row.label in ARMOR and re.match(r"-?\d", row.value)
    ]
    readers += [partial(_creature, block, layout, words) for block in blocks[1:]]
    notes = [f"The text above the first stat block was not read: {quoted(row.text)}" for row in above[:1]]
    return Reading("stat block", readers, notes)
