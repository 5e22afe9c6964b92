"""The panel's first screen: everything that the creature can do now."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from discord import ButtonStyle

from bot.engine import pools
from bot.engine.features import actions_of, has_trait, incapacity
from bot.engine.modifiers import speed_of
from bot.engine.scene import Scene
from bot.model.creature import Creature
from bot.model.narration import strong
from bot.rules.common.basic_actions import DASH, DISENGAGE
from bot.rules.common.spells.cast import FREE_SPELL
from bot.rules.fifth.areas import ENTER_AREA
from bot.rules.offers.chances import Chances
from bot.rules.offers.crowds import RoughRepertoire
from bot.rules.offers.listing import Offer, has_the_floor
from bot.rules.offers.planning import Repertoire
from bot.ui.message import Button, Entry, Menu, Message
from bot.ui.panel.place import PER_MENU, PER_ROW, Place, playable, screen, short_key
from bot.ui.panel.wording import describe, joined, percent, what_is_left
from bot.ui.text import plain
from bot.ui.turn_buttons import end_turn_label, seen_acting

ROWS = 4  # the fifth is for moving about the panel
MOST_LEGENDS = 3
MORALE, OTHERS, END = "morale", "others", "end"  # entries that are no offer


class _Item(NamedTuple):
    able: Repertoire
    offer: Offer


class _Row(NamedTuple):
    title: str  # of a menu; a row of buttons has none
    items: Sequence[_Item]
    extras: Sequence[Entry] = ()
    sort: int = 0  # on a page, the menus of one sort stand together


def home(able: Repertoire, place: Place, page: int = 0) -> Message:
    """Only the rows of this page are rehearsed, so a wizard's two hundred spells cost no more than a page."""
    scene, actor = able.scene, able.actor
    rows, chances = _rows(able), Chances(able)
    pages = max(1, -(-len(rows) // ROWS))
    page %= pages
    lines, buttons, menus = what_is_left(scene, actor), list[Button](), list[Menu]()
    if _is_too_far_to_attack(able):
        lines.append("It has nobody to attack, even if it walks first.")
    shown = sorted(rows[page * ROWS : (page + 1) * ROWS], key=lambda row: row.sort)
    for number, row in enumerate(shown):
        entries = [*_entries(able, row.items, chances), *row.extras]
        if not row.title:
            buttons += (Button(e.label, "offer", (place, 0, e.value), ButtonStyle.primary, number) for e in entries)
            lines += (f"{strong(entry.label)}: {entry.description}" for entry in entries)
        elif entries:
            menus.append(Menu(row.title, "offer", (place, f"row {number}"), entries, row=number))
    if not (buttons or menus):
        lines += [] if incapacity(scene, actor) else ["There is nothing more here that it can do."]
    paid = (item for row in shown for item in row.items if item.offer.cost and item.offer.cost.slot)
    buttons += _navigation(able, place, page, pages, takes_slots=any(doer.sample(offer) for doer, offer in paid))
    return screen(scene, f"What does {actor} do?", lines, buttons, menus)


def _is_too_far_to_attack(able: Repertoire) -> bool:
    """Otherwise its weapons would be missing from the panel with no word of why."""
    scene, actor = able.scene, able.actor
    if not (actor.at and pools.has_left(scene, actor, scene.rules.action_name)):
        return False
    attacks = [offer for offer in _within_its_turn(able) if offer.kind == "attack"]
    return bool(attacks) and not any(map(able.sample, attacks))


def _rows(able: Repertoire) -> list[_Row]:
    """The first menu of each sort comes before any second one."""
    possible = _within_its_turn(able)

    def those(*kinds: str) -> list[_Item]:
        return [_Item(able, offer) for offer in possible if offer.kind in kinds]

    # A basic action that needs something, as standing up does, is the likeliest choice when it is possible.
    pressing = [item for item in those("basic") if _needs_something(item.offer)]
    foremost = iter([*pressing, *those("routine", "attack", "action")])
    first = [*islice((item for item in foremost if able.sample(item.offer)), PER_ROW)]
    others, spells = [*foremost], those("spell")
    few_spells = spells if len(spells) <= PER_ROW else []
    pointless = () if speed_of(able.scene, able.scene.fight.steed(able.actor)) else (DASH, DISENGAGE)
    general = [i for i in those("manoeuvre", "basic") if i not in pressing and i.offer.action not in pointless]
    sorts: tuple[tuple[str, list[_Item], list[Entry]], ...] = (
        ("Abilities" if others else "Legendary actions", [*_legendary(able), *others], []),
        ("Spells", [] if few_spells else spells, []),
        ("Manoeuvres and other actions", general, [*_other_entries(able)]),
    )
    menus = [
        (start, _Row(heading, items[start : start + room], () if start else extras, sort))
        for sort, (title, items, extras) in enumerate(sorts, 1)
        for room in [PER_MENU - len(extras)]
        for start in range(0, max(len(items), bool(extras)), room)
        for heading in [f"{title}, continued" if start else title]
    ]
    buttons = [_Row("", items) for items in (first, few_spells) if items]
    return [*buttons, *(row for _, row in sorted(menus, key=lambda menu: menu[0] > 0))]


def _within_its_turn(able: Repertoire) -> list[Offer]:
    """Leaves out what is plainly beyond it now, which would only make empty pages."""
    scene, actor = able.scene, able.actor
    if incapacity(scene, actor):
        return []
    is_quick = scene.this_turn(actor, FREE_SPELL) or has_trait(scene, actor, "quickened")
    if is_quick or pools.has_left(scene, actor, scene.rules.action_name):
        return able.offers
    return [
        offer for offer in able.offers if not (offer.kind == "spell" and offer.cost and offer.cost.takes == "action")
    ]


def _needs_something(offer: Offer) -> bool:
    return offer.action is not ENTER_AREA and bool(
        offer.action and any(not text.startswith("not ") for text in offer.action.when)
    )


def _legendary(able: Repertoire) -> Iterator[_Item]:
    """Others' legendary actions, which are the GM's to take during this turn."""
    scene = able.scene

    def has_any(creature: Creature) -> bool:
        is_waiting = not (creature.down or scene.fight.is_acting(creature)) and creature.id != able.actor.id
        return is_waiting and any(action.cost.takes == "legendary action" for action, _ in actions_of(scene, creature))

    mighty = (c for c in scene.fight if c.actions and (scene.by_gm or (c.player == scene.user and not c.hidden)))
    for creature in islice(filter(has_any, mighty), MOST_LEGENDS):
        other = RoughRepertoire(scene, creature)
        yield from (_Item(other, o) for o in other.offers if o.cost and o.cost.takes == "legendary action")


def _other_entries(able: Repertoire) -> Iterator[Entry]:
    scene = able.scene
    if scene.by_gm:
        yield Entry("Morale check", f"{able.actor.id}.{MORALE}", "See whether some of the foes break and run")
    if any(creature.id != able.actor.id for creature in playable(scene)):
        yield Entry("Another creature", f"{able.actor.id}.{OTHERS}", "Act for someone else who may act now")
    if scene.by_gm:
        yield Entry("End the fight", f"{able.actor.id}.{END}", "With a summary. /undo brings it back")


def _entries(able: Repertoire, items: Sequence[_Item], chances: Chances) -> Iterator[Entry]:
    for doer, offer in items:
        if plan := doer.sample(offer):
            # With one foe there is no list of targets to give the chance in.
            is_only = doer is able and plan.targets and len(able.candidates(offer)) == 1
            description = joined(
                "" if doer is able else doer.actor.name,
                percent(chances.of(plan)) if is_only else "",
                describe(doer, offer, plan.takes),
            )
            yield Entry(offer.name, f"{doer.actor.id}.{short_key(offer)}", plain(description))


def _navigation(able: Repertoire, place: Place, page: int, pages: int, *, takes_slots: bool) -> Iterator[Button]:
    scene, actor = able.scene, able.actor
    if able.may_walk and able.moves.squares:
        yield Button("Move", "ways", (place, 0), ButtonStyle.primary, ROWS)
    if pages > 1:
        yield Button(f"More ({page + 1} of {pages})", "panel", (place, page + 1), row=ROWS)
    if (takes_slots or place.slot) and len(levels := pools.slot_levels(scene, actor, 1)) > 1:
        following = next((level for level in levels[1:] if level > place.slot), 0)
        label = f"Slot: level {place.slot}" if place.slot else "Slot: lowest"
        yield Button(label, "panel", (place._replace(slot=following), page), row=ROWS)
    if scene.by_gm or any(scene.this_turn(actor, done) for done in actor.usage):  # a player undoes only their own
        yield Button("Undo", "undo", (place,), row=ROWS)
    if has_the_floor(scene.fight, actor) and not actor.hidden:
        yield Button(end_turn_label(seen_acting(scene.fight)), "next", (place.encounter, place.tick), row=ROWS)


def whom_to_play(scene: Scene, page: int = 0) -> Message:
    """For a side's turn, or a GM with hidden creatures."""
    fight, creatures = scene.fight, playable(scene)
    pages = max(1, -(-len(creatures) // PER_MENU))
    page %= pages

    def entry(creature: Creature) -> Entry:
        has_acted = not pools.has_left(scene, creature, scene.rules.action_name)
        hindrance = "" if creature.down else incapacity(scene, creature) or ("has acted" if has_acted else "")
        state = joined(f"{fight.health_of(creature)}{fight.where(creature)}", hindrance)
        return Entry(creature.name, str(creature.id), plain(state, gm=scene.by_gm))

    turn = (fight.setup.id, fight.clock.tick)
    entries = [*map(entry, creatures[page * PER_MENU : (page + 1) * PER_MENU])]
    if len(creatures) <= 2 * PER_ROW:
        lines = [f"{strong(each.label)}: {each.description}" for each in entries]
        buttons = [Button(each.label, "act for", (*turn, each.value), ButtonStyle.primary) for each in entries]
        return screen(scene, "Who acts?", lines, buttons, [])
    more = [Button(f"More ({page + 1} of {pages})", "whom", (*turn, page + 1))] if pages > 1 else []
    return screen(scene, "Who acts?", [], more, [Menu("Choose a creature", "act for", turn, entries)])
