"""When a typed reaction spell is offered."""

import re

from bot.model.abilities import Action, Apply, Trigger
from bot.sheets.abilities.wording import TYPE


def offers(time: str, action: Action) -> tuple[Trigger, ...]:
    """From the words of its casting time. One that raises AC waits for a hit it could turn."""
    if "reaction" not in time:
        return ()
    feet = re.search(r"within (\d{1,3}) f", time)
    near = ("target is foe", *([f"within:{feet[1]}"] if feet else []), *(["can see"] if "see" in time else []))
    if re.search(r"you are hit|hits you", time):
        effects = (step.effect for step in action.steps if isinstance(step, Apply) and step.effect)
        armour = sum(each.amount for effect in effects for each in effect.modifiers if "ac" in each.to)
        how = ("melee",) if "melee" in time else ("ranged",) if "ranged" in time else ()
        if armour > 0:
            return (Trigger("would be hit", (), (*how, f"margin under:{armour}")),)
        return (Trigger("is hit" if action.aim.shape == "self" else "was hit", (), (*how, *near)),)
    if re.search(r"damaged|damages you|you take [a-z, ]*damage|taking damage", time):
        kinds = "|".join(re.findall(TYPE, time))
        return (Trigger("damaged", (), (f"damage is:{kinds}",) if kinds else near),)
    if "misses you" in time:
        return (Trigger("was missed", (), near),)
    if re.search(r"cast(?:s|ing) a spell", time):
        return (Trigger("casts", (), ("can see",), watches="foe", range=int(feet[1]) if feet else action.aim.range),)
    return ()
