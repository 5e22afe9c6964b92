"""What an entry's name says in brackets: "Fire Breath (Recharge 5-6)", "Wing Attack (Costs 2 Actions)"."""

import re
from typing import NamedTuple

from bot.model.terms import Pool, Takes
from bot.sheets.text import shortened, without_notes
from bot.spelling import MAX_NAME, tidy

_TAKES: dict[str, Takes] = {"bonus action": "bonus action", "reaction": "reaction", "legendary": "legendary action"}


class Title(NamedTuple):
    name: str
    pool: Pool | None
    legendary_cost: int
    takes: Takes | None
    spell_level: int | None


def _pool(name: str, notes: str) -> Pool | None:
    if recharge := re.search(r"recharges?:? (?:on (?:a )?)?([1-6])", notes):
        return Pool(name, refills="recharge", recharge=int(recharge[1]))
    if uses := re.search(r"(\d{1,2}) ?(?:/|per |times? (?:a|per) )(day|turn|round|short|long|rest)", notes):
        if uses[2] in ("turn", "round"):
            return Pool(name, int(uses[1]), "any turn" if uses[2] == "turn" else "own turn")
        return Pool(name, int(uses[1]), "long rest" if uses[2] in ("day", "long") else "short rest")
    if re.search(r"recharge.{1,30}rest", notes):
        return Pool(name, refills="short rest" if "short" in notes else "long rest")
    return None


def read_title(printed: str) -> Title:
    printed = tidy(printed[:300]).replace("*", "").removeprefix("Variant: ")
    notes = " ".join(re.findall(r"\(([^()]*)\)", printed)).lower()
    name = shortened(without_notes(printed).replace(",", "").replace(";", "").strip(" .:_"), MAX_NAME - 1) or "Note"
    cost = re.search(r"(\d) (?:legendary )?actions", notes)
    level = re.search(r"(\d)(?:st|nd|rd|th)[ -]level|level (\d)|cantrip", notes)
    takes = next((takes for word, takes in _TAKES.items() if word in notes), None)
    spell_level = int(level[1] or level[2] or 0) if level else None
    return Title(name, _pool(name, notes), int(cost[1]) if cost else 1, takes, spell_level)
