"""The panel's second screen: whom the chosen thing is for."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.engine.scene import Scene
from bot.errors import Refusal
from bot.model.creature import PARTY
from bot.model.narration import strong
from bot.rules.offers.areas import Aiming
from bot.rules.offers.chances import CROWD, Chances
from bot.rules.offers.choosing import choices, with_choice
from bot.rules.offers.listing import Offer
from bot.rules.offers.planning import Repertoire
from bot.rules.offers.plans import Plan
from bot.rules.offers.spots import takes_a_square
from bot.ui.message import Button, Entry, Menu, Message
from bot.ui.panel.moving import spots
from bot.ui.panel.place import PER_MENU, PER_ROW, Place, back, screen, short_key
from bot.ui.panel.wording import about_target, describe, explain, joined, who_is_caught
from bot.ui.text import plain

MOST_BUTTONS = 2 * PER_ROW
CHOICE_MENUS = 4
ALL = "all"


def choose(able: Repertoire, place: Place, offer: Offer, page: int = 0) -> Message | Plan:
    """The plan itself, where there is nothing to ask."""
    if not offer.choice and len(names := choices(able.scene, able.actor, offer, able.candidates(offer))) > 1:
        return _which(able, place, offer, names, page)
    if able.is_aimed(offer):
        return _aims(able, place, offer)
    if takes_a_square(able, offer):
        return spots(able, place, offer)
    return _targets(able, place, offer, page) if offer.option else able.plan(offer)


def _targets(able: Repertoire, place: Place, offer: Offer, page: int) -> Message | Plan:
    candidates = able.candidates(offer)
    # On a map each target costs a search for the way to it.
    is_costly = able.actor.at and len(candidates) > (PER_MENU if offer.kind == "manoeuvre" else CROWD)
    size = MOST_BUTTONS if is_costly else PER_MENU
    pages = max(1, -(-len(candidates) // size))
    page %= pages
    plans = [*able.plans(offer, candidates[page * size : (page + 1) * size])]
    if offer.choice:
        plans = [plan for plan in plans if offer.choice in choices(able.scene, able.actor, offer, plan.targets)]
    if pages == 1 and len(plans) == 1:
        return plans[0]
    if pages == 1 and not plans:
        raise Refusal(f"{able.actor} has nobody to use {offer.name} on now.")
    chances, values = Chances(able), (place, short_key(offer))
    entries = [Entry(p.targets[0].name, str(p.targets[0].id), about_target(able, p, chances.of(p))) for p in plans]
    lines, buttons, menus = [explain(able, offer)], list[Button](), list[Menu]()
    is_area = bool(offer.action and offer.action.aim.is_area)
    if len(entries) <= MOST_BUTTONS:
        lines += (f"{strong(entry.label)}: {entry.description}" for entry in entries)
        for index, entry in enumerate(entries):
            buttons.append(Button(entry.label, "do", (*values, entry.value), ButtonStyle.primary, index // PER_ROW))
    if entries and (offer.most != 1 or not buttons):
        asking = "Choose a target" if offer.most == 1 else "Or choose several" if buttons else "Choose one or several"
        menus.append(Menu(asking, "do", values, entries, offer.most or PER_MENU, row=2))
    is_for_all = 1 < len(entries) == len(candidates) <= offer.most and able.is_for_friends(offer)
    if (is_area and not offer.most) or (is_for_all and not any(creature.down for creature in candidates)):
        buttons.append(Button("All of them", "do", (*values, ALL), row=3))
    if pages > 1:
        more = (place, page + 1, f"{place.actor}.{short_key(offer)}")
        buttons.append(Button(f"More ({page + 1} of {pages})", "offer", more, row=3))
        lines += [] if entries else ["It cannot be used on anyone on this page."]
    question = "who is caught?" if is_area else "on whom?"
    return screen(
        able.scene, f"{joined(offer.name, offer.choice)}: {question}", lines, [*buttons, back(place, 3)], menus
    )


def _which(able: Repertoire, place: Place, offer: Offer, names: Sequence[str], page: int) -> Message:
    pages = -(-len(names) // (CHOICE_MENUS * PER_MENU))
    page %= pages
    is_long = len(names) > PER_MENU  # so it goes by the alphabet, and not the likeliest first
    shown = (sorted(names) if is_long else names)[page * CHOICE_MENUS * PER_MENU :][: CHOICE_MENUS * PER_MENU]
    entries = [Entry(n[0].upper() + n[1:], f"{place.actor}.{short_key(with_choice(offer, n))}") for n in shown]
    buttons, menus = [back(place, CHOICE_MENUS)], list[Menu]()
    if len(names) <= PER_ROW:
        buttons[:0] = (Button(e.label, "offer", (place, 0, e.value), ButtonStyle.primary, 0) for e in entries)
    else:
        for row, start in enumerate(range(0, len(entries), PER_MENU)):
            part = entries[start : start + PER_MENU]
            title = f"{part[0].label} to {part[-1].label}" if is_long else "Choose one"
            menus.append(Menu(title, "offer", (place, f"row {row}"), part, row=row))
    if pages > 1:
        more = (place, page + 1, f"{place.actor}.{short_key(offer)}")
        buttons.append(Button(f"More ({page + 1} of {pages})", "offer", more, row=CHOICE_MENUS))
    return screen(able.scene, f"{offer.name}: which?", [describe(able, offer)], buttons, menus)


def _aims(able: Repertoire, place: Place, offer: Offer) -> Message | Plan:
    """An aim that would catch a friend is never taken unasked."""
    found = able.aims(offer)
    aims = [(plan, aim) for plan, aim in found if not any(_is_needless(aim, other) for _, other in found)]
    if not aims and offer.action and (offer.action.aim.shape, offer.action.aim.affects) == ("around", "allies"):
        return able.plan(offer)  # its user may be the only one there
    if not aims:
        raise Refusal(f"From here, {offer.name} would catch nobody that it is meant for. Move closer first.")
    if len(aims) == 1 and not aims[0][1].unwanted:
        return aims[0][0]
    lines = [describe(able, offer)]
    lines += (f"{strong(f'At {aim.at}' if aim.at else 'Here')}: {who_is_caught(aim, 8)}" for _, aim in aims)
    buttons = [
        Button(
            who_is_caught(aim, 2),
            "aim",
            (place, short_key(offer), aim.at or ""),
            ButtonStyle.danger if aim.unwanted else ButtonStyle.primary,
            index // 2,
        )
        for index, (_, aim) in enumerate(aims)
    ]
    return screen(able.scene, f"{offer.name}: where?", lines, [*buttons, back(place, 3)])


def _is_needless(aim: Aiming, other: Aiming) -> bool:
    """Whether the other catches all of its foes, and spares some of its friends."""
    return all(c in other.wanted for c in aim.wanted) and {c.id for c in other.unwanted} < {c.id for c in aim.unwanted}


def plan_for(able: Repertoire, offer: Offer, picked: tuple[str, ...]) -> Plan:
    """`picked` are ids from a panel, which may be stale."""
    known = {str(creature.id): creature for creature in able.candidates(offer)}
    if picked == (ALL,):
        return able.plan(offer, [creature for creature in known.values() if not creature.down])
    if not known.keys() >= {*picked}:
        raise Refusal("That target is no longer in the fight. Press Act to choose again.")
    return able.plan(offer, [known[key] for key in picked])


def who_checks_morale(scene: Scene, place: Place) -> Message:
    fight = scene.fight
    foes = [c for c in fight if c.side != PARTY and not (c.player or c.down)]
    if not foes:
        raise Refusal("No foe is standing.")
    shaken = sorted(foes, key=lambda foe: foe.hp / max(1, foe.max_hp))[:PER_MENU]
    entries = [Entry(foe.name, str(foe.id), plain(fight.health_of(foe), gm=True)) for foe in shaken]
    menu = Menu("Or choose some", "nerve", (place,), entries, PER_MENU, row=1)
    everyone = Button("All foes", "nerve", (place, ALL), ButtonStyle.primary, 0)
    return screen(scene, "Morale: who checks?", [], [everyone, back(place, 2)], [menu])
