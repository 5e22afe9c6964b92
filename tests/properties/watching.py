"""What a player can get to see, and a tour that looks at all of it."""

import difflib
import json
import re

from tests.properties.seat import commands

_IDS_AND_TIMES = re.compile(r"(?<=:)\d{16}(?=[:.\"])|<t:\d+:t>")


def shown(heard):
    """All that the action put before a player's eyes: text, buttons, alt text, files and suggestions."""
    is_gm = heard.who == "gm"
    own = set() if is_gm else {message.id for message in heard.answer.messages}  # other private ones are the GM's
    # Edits to older messages race one another, so the order is that in which the messages were made.
    in_order = sorted(heard.messages, key=lambda message: int(message.id))
    parts = [(m.body | {"nonce": 0}, m.files) for m in in_order if not m.private or m.id in own]
    parts += [] if is_gm else heard.answer.choices
    return _IDS_AND_TIMES.sub("", json.dumps(parts, indent=1, ensure_ascii=False, default=_file))


def assert_alike(one, other, seat):
    differences = (
        [line for line in difflib.ndiff(one.splitlines(), other.splitlines()) if line[0] in "+-"]
        if one != other
        else []
    )
    assert one == other, "\n".join([seat.script, "They differ:", *differences])


def _file(content):
    return f"picture {hash(content)}" if content.startswith(b"\x89PNG") else content.decode()


def answered(seat, lines, chance):
    """The lines, with an answer after each to whatever it asks."""
    for line in lines:
        yield line
        while seat.fight.questions:
            yield f"gm> {chance.choice(seat.open_answers())}"


def survey(seat, names):
    """Every way that a player has of looking, other than acting."""
    player, known = "ana", commands(seat.room)
    yield from (f"{player}> /{line}" for line in ("encounter show", "map show", "encounter settings"))
    for name in names:
        yield f"{player}> /encounter show creature:{name}"
        yield f"{player}> ?/attack actor:{name} attack:"
        yield f"{player}> ?/disarm target:{name} item:"
        yield f"{player}> ?/condition remove target:{name} condition:"
    yield from (f"{player}> /odds manoeuvre:{c['value']} target:{names[0]}" for c in known["odds"][0]["choices"])
    completed = {o["description"]: (name, o["name"]) for name in known for o in known[name] if o.get("autocomplete")}
    yield from (f"{player}> ?/{name} {option}:" for name, option in completed.values())
    public = {b["custom_id"]: n for n, (message, b) in enumerate(seat.buttons) if not message.private}
    kinds = {custom_id.split(":")[0] + custom_id[-2:]: n for custom_id, n in public.items()}
    yield from (f"{player}> #{n}" for n in kinds.values() if seat.buttons[n][1]["label"] != "End turn")
    yield f"{player}> /encounter log"
    while seat.heard[-1].answer.messages[0].buttons:
        yield f"{player}> #{len(seat.buttons) - 1}"
