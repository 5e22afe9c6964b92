"""The tracker: order, health, conditions and who is awaited."""

from discord import ButtonStyle, Embed

from bot.engine.questions import awaited
from bot.engine.turns import whose_turn
from bot.model.creature import FOES, PARTY, Creature
from bot.model.encounter import Encounter
from bot.model.narration import listing, strong
from bot.rules.fifth.difficulty import difficulty
from bot.ui.embeds import INK
from bot.ui.message import Button, Message
from bot.ui.text import clip, heading, markdown

PER_PAGE = 20
LINE = 195  # a page of the longest lines still fits a description


def tracker(fight: Encounter, *, gm: bool = False, page: int | None = None) -> Message:
    """With no page given, the one whose turn it is."""
    setup, clock = fight.setup, fight.clock
    seen = [creature for creature in fight if gm or not creature.hidden]
    pages = max(1, -(-len(seen) // PER_PAGE))
    if page is None:
        page = next((index for index, creature in enumerate(seen) if fight.is_acting(creature)), 0) // PER_PAGE
    page %= pages
    shown = seen[page * PER_PAGE : (page + 1) * PER_PAGE]
    lines = [clip(markdown(_line(fight, creature), gm=gm), LINE) for creature in shown]
    state = "ended" if not setup.running else f"round {clock.round}" if clock.round else "free play"
    embed = Embed(
        title=heading(f"{setup.name} · {setup.rules} · {state}"),
        description="\n".join(lines) or "Nobody is here yet. The GM adds creatures with /encounter add.",
        colour=INK,
    )
    if setup.running and clock.round and (clock.sides or not any(map(fight.is_acting, shown))):
        embed.add_field(name="To act", value=clip(markdown(whose_turn(fight)), 500))
    if waiting := [awaited(fight, q) for q in fight.questions if gm or not fight.is_private(q)]:
        embed.add_field(name="Waiting for", value=clip(markdown(listing([*dict.fromkeys(waiting)]), gm=gm), 500))
    if gm and (how_hard := difficulty(fight)):
        embed.add_field(name="Difficulty", value=how_hard, inline=False)
    if pages > 1 and setup.running:
        embed.set_footer(text=f"Page {page + 1} of {pages}")
    turns = (("Previous page", -1), ("Next page", 1)) if pages > 1 else ()
    buttons = [Button(label, "page", (setup.id, page + step, int(gm))) for label, step in turns]
    if not gm:
        if not clock.round or awaits_initiative(fight):
            buttons.append(Button("Roll initiative", "begin", (setup.id,), ButtonStyle.primary))
        if setup.joining:
            buttons.append(Button("Join", "join", (setup.id,)))
        buttons.append(Button("Details", "page", (setup.id, page, 1)))
    return Message(embed=embed, buttons=buttons if setup.running else (), private=gm)


def awaits_initiative(fight: Encounter) -> bool:
    """Whether anyone in sight has come since it was rolled. Sides roll by themselves."""
    return not fight.clock.sides and any(c.initiative is None and not c.hidden for c in fight.creatures.values())


def _line(fight: Encounter, creature: Creature) -> str:
    is_up = fight.setup.running and fight.is_acting(creature)
    marker = "💀" if creature.has("dead") else "▶️" if is_up else "🔵" if creature.side == PARTY else "🟧"
    has_score = creature.initiative is not None and not fight.clock.sides
    score = fight.number(creature, f" {creature.initiative}") if has_score else ""
    carrier = fight.creatures.get(creature.mount)
    facts = [
        fight.health_of(creature) + fight.number(creature, f" · AC {creature.ac}"),
        *([] if creature.side in (PARTY, FOES) else [creature.side]),
        *(str(condition) for condition in creature.shown_conditions if condition.name != creature.health),
        *(["hidden"] if creature.hidden else []),
        *([f"riding {carrier}"] if carrier else []),
        *(["saves {} made, {} failed".format(*creature.death_saves)] if any(creature.death_saves) else []),
    ]
    return f"{marker}{score} {strong(creature.name)}{fight.where(creature)} · {' · '.join(facts)}"
