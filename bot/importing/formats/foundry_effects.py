"""The lasting effects of a Foundry actor, such as a ring's +1 to AC, written into its figures."""

import re
from typing import Any

from bot.importing.formats.node import Node

_MODES = {"2": "add", "3": "downgrade", "4": "upgrade", "5": "override"}
_LISTS = re.compile(r"\.(?:properties|types|bypasses)$|\.traits\..*\.value$")
_MOST_CHANGES = 1000


def system_of(document: Node) -> Node:
    return document["system"] or document["data"]  # "data" before Foundry 10


def _changed(old: Any, mode: str, value: str, *, is_list: bool) -> Any:  # noqa: ANN401
    if is_list:
        items = [key for key, on in old.items() if on] if isinstance(old, dict) else [one.text for one in Node(old)]
        return [value] if mode == "override" else [item for item in (*items, value) if f"-{item}" != value]
    if mode == "override" or old in (None, ""):
        return value.removeprefix("+")
    was = Node(old).text
    if mode == "add":
        is_number = re.fullmatch(r"[+-]?[0-9]{1,6}", was) and re.fullmatch(r"[+-]?[0-9]{1,6}", value)
        return int(was) + int(value) if is_number else f"{was}+{value}"[:1000]
    return f"{'max' if mode == 'upgrade' else 'min'}({was},{value})"[:1000]


def _apply(document: Node, change: Node) -> bool:
    """Whether the change is made, or does not matter here."""
    key, value = re.sub(r"^data\.", "system.", change["key"].text), change["value"].text
    mode = change["type"].word or _MODES.get(change["mode"].text, "")
    if key == "name" and isinstance(document.value, dict):
        document.value["name"] = value.replace("{}", document["name"].text, 1)[:200]
    if key == "flags.dnd5e.initiativeAlert":
        key, mode, value = "system.attributes.init.alert", "override", "true"
    if not key.startswith("system."):
        return not key.startswith(("flags.dnd5e", "activities"))
    *path, last = key.replace("senses.ranges.", "senses.").replace("movement.speeds.", "movement.").split(".")[1:10]
    holder = system_of(document).value
    for step in path:
        holder = holder.setdefault(step, {}) if isinstance(holder, dict) else None
    if not isinstance(holder, dict) or mode not in _MODES.values():
        return False
    holder[last] = _changed(holder.get(last), mode, value, is_list=bool(_LISTS.search(key)))
    return True


def _is_in_use(item: Node) -> bool:
    system = system_of(item)
    needs_attuning = system["attunement"].text in ("required", "1") and not system["attuned"].on
    return ("equipped" not in system or system["equipped"].on) and not needs_attuning


def _targets(actor: Node, item: Node) -> list[tuple[Node, Node]]:
    """Each of the item's effects that is at work, with the document that it changes."""
    offered = {one["_id"].text for _, use in system_of(item)["activities"].pairs() for one in use["effects"]}
    found = []
    for effect in item["effects"]:
        if effect["type"].word != "enchantment":
            if effect["transfer"].on and _is_in_use(item):
                found.append((effect, actor))
        elif effect["origin"] and effect["_id"].text not in offered:
            found.append((effect, item))
    return found


def apply_effects(actor: Node) -> list[str]:
    """Gives the names of the effects that were not applied in full."""
    passed_on = [pair for item in actor["items"] if item["type"].word != "spell" for pair in _targets(actor, item)]
    # Older versions copy an item's effects to the actor.
    copies = {(effect["name"] or effect["label"]).text for effect, target in passed_on if target is actor}
    own = [(effect, actor) for effect in actor["effects"] if (effect["name"] or effect["label"]).text not in copies]
    skipped, budget = [], _MOST_CHANGES
    for effect, target in (*passed_on, *own):
        changes = list(effect["changes"] or effect["system.changes"])
        budget -= len(changes)
        is_passing = any(effect["duration"][unit].on for unit in ("seconds", "rounds", "turns", "value"))
        if effect["disabled"].on or (not changes and effect["transfer"].on):
            continue
        if is_passing or budget < 0 or not changes or [change for change in changes if not _apply(target, change)]:
            skipped.append((effect["name"] or effect["label"]).text)
    return list(dict.fromkeys(skipped))
