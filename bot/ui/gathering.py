"""Several played acts as one card, each under a heading."""

from collections.abc import Iterable, Iterator, Sequence

from bot.engine.turns import PASSING
from bot.model.narration import Card, Step, plural, reveal

TITLE = "The GM's creatures act"
MOST_ACTS = 18  # on one card, which leaves room among its fields for the turn that follows
ROOM = 4500  # characters; those that mark secrets count too, so it errs on the safe side
MOST_CARDS = 3  # for one command


def is_gathered(card: Card) -> bool:
    """Among cards of which some were played."""
    return card.audience == "table" and (card.is_played or card.begins_turn or card.title == PASSING)


def batches(cards: Sequence[Card], run: Sequence[int]) -> Iterator[list[int]]:
    """Splits a run of indices into what one card holds. The last batch takes all that is left."""
    batch: list[int] = []
    size = made = 0
    for index in run:
        more = sum(len(line) for step in cards[index].steps for line in step.lines) + len(cards[index].title)
        if batch and made < MOST_CARDS - 1 and (len(batch) == MOST_ACTS or size + more > ROOM):
            yield batch
            batch, size, made = [], 0, made + 1
        batch.append(index)
        size += more
    if batch:
        yield batch


def gather(cards: Sequence[Card], *, is_clipped: bool = False) -> Card:
    """With `is_clipped`, the middle of a long run is left out."""
    if len(cards) == 1:
        return cards[0]
    if is_clipped and len(cards) > MOST_ACTS:
        kept = MOST_ACTS - 2
        left_out = Step("…", [f"{plural(len(cards) - kept - 1, 'more act')}: press Details to read them all."])
        steps = [*map(_as_step, cards[:kept]), left_out, _as_step(cards[-1])]
    else:
        steps = [*_with_walks_joined(map(_as_step, cards))]
    return Card(TITLE, steps=steps, shows_map=any(c.shows_map for c in cards), begins_turn=cards[-1].begins_turn)


def _with_walks_joined(steps: Iterable[Step]) -> list[Step]:
    """A plain walk goes under the heading of what the creature walked up to do."""
    joined: list[Step] = []
    for step in steps:
        last = joined[-1] if joined else step
        is_walk = last.title.endswith(" moves") and last.lines[0][:1].isdigit()
        is_plain = is_walk and not any(reveal(line, gm=False) for line in last.lines[1:])
        if joined and is_plain and step.title.startswith(last.title.removesuffix("moves")):
            joined[-1] = Step(step.title, [f"{last.title} {last.lines[0]}", *last.lines[1:], *step.lines])
        else:
            joined.append(step)
    return joined


def _as_step(card: Card) -> Step:
    steps = [step for step in card.steps if step.lines]
    if [step.title for step in steps] == ["The move", "Success"]:  # the first already says where it ends
        steps = [steps[0], Step("", steps[1].lines[1:])]
    lines = [*card.notes, *(line for step in steps for line in step.lines)]
    return Step(card.title, lines or ["Its turn passes."])
