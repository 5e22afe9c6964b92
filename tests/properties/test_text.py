"""Users' text stays text: it neither formats nor pings, on any surface."""

import random
import re

import pytest

from tests.properties.casts import CAST_SIZE, RULESETS, cast, tour, variant
from tests.properties.seat import PEOPLE, Seat
from tests.properties.watching import answered, survey

# Every piece holds "zq", which tells it from the bot's own markdown.
STYLES = "*zq* __zq__ ~~zq~~ ||zq|| `zq` \\"
LINKS = "[zq](https://zq.example) <#1> @everyone <@&1> <@1>"
LIVE = re.compile(
    r"[_~|`\[]zq|zq[_~|`\]]|(?<!\*)\*zq|zq\*(?!\*)|://zq|discord\.gg/|@everyone|@here|<[#@]&?1>|^(> )?(#+|-#?|>) zq",
    re.IGNORECASE | re.MULTILINE,
)
RENAMED = {
    "Ambush": f"{LINKS} *zq*",
    "Ogre": f"# zq {STYLES} discord.gg/zq",
    "Brak": f"> zq {LINKS}",
    "Imp": "- zq _zq_ @here",
    "Horse": "-# zq `zq`",
    "longsword": "__zq__ @everyone",
    "hoof": "||zq|| <@1>",
    "Lantern": LINKS,
    "Hexed": STYLES,
    "Nobody": f"{LINKS} {STYLES}",
    "traits:leader": f"traits:leader side:{LINKS}",
}


def formatted_parts(message):
    """Discord formats these, and not footers, labels, suggestions or files."""
    yield message.body.get("content") or ""
    for embed in message.body.get("embeds") or []:
        yield from (embed.get("title") or "", embed.get("description") or "")
        yield from (field[part] for field in embed.get("fields") or [] for part in ("name", "value"))


def require_inert(seat):
    for heard in seat.heard:
        for message in heard.messages:
            for text in formatted_parts(message):
                assert not LIVE.search(re.sub(r"\\.", "·", text)), f"{heard.action}\n{text}"
            if "@" in (message.body.get("content") or ""):
                allowed = message.body["allowed_mentions"]
                assert not allowed.get("parse")
                assert not allowed.get("roles")
                assert {*map(int, allowed.get("users", ()))} <= {*PEOPLE}


def as_read(seat):
    """With the escapes undone."""
    text = "\n".join(heard.answer.text for heard in seat.heard)
    return re.sub(r"\\(.)", r"\1", text).replace("\u200b", "")


@pytest.mark.parametrize("rules", RULESETS)
def test_names_neither_format_nor_ping_in_a_fight(room, rules):
    random.seed(2)
    seat, script = Seat(room), cast(rules, on_map=rules == "3.5") + tour(rules)
    script = re.sub("|".join(RENAMED), lambda found: RENAMED[found[0]], script)
    for line in answered(seat, variant(script, 0), random.Random(2)):
        seat.act(line)
    for line in survey(seat, [f"{RENAMED['Imp']} 2", RENAMED["Ogre"], RENAMED["Brak"]]):
        seat.act(line)
    seat.act("gm> /encounter end")

    require_inert(seat)
    assert len(seat.fight.order) == CAST_SIZE - 1, "a name was refused"
    assert all(RENAMED[name] in as_read(seat) for name in ("Ambush", "Ogre", "Brak", "longsword", "Hexed"))


@pytest.mark.parametrize("text", [STYLES, LINKS])
def test_text_stays_text_on_the_shelves_and_in_refusals(room, tmp_path, text):
    (sheet := tmp_path / "sheet.csv").write_text(f"name,hp,{text}\n{text},5,{text}\n")
    seat = Seat(room)
    for line in (
        f"eve> /character save name:{text} hp:5 languages:{text}",
        "eve> /character list",
        f"gm> /encounter import file:{sheet}",
        f"eve> /character join name:{text}",
        f"eve> /character delete name:{text}",
        f"gm> /encounter save name:{text}",
        f"gm> /encounter load name:{text}",
        f"gm> /encounter forget name:{text}",
        f"gm> /roll expression:{text}",
        *(f"gm> /encounter add name:X hp:1 {option}:{text}" for option in ("attacks", "bonuses", "traits", "level")),
    ):
        seat.act(line)

    require_inert(seat)
    assert f'Forgot "{text}"' in as_read(seat)
