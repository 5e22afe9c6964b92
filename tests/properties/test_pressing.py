"""A table that only presses what it is shown, at random, is never stuck and is seldom refused."""

import random

import pytest

from bot.rules import RULESETS
from tests.properties.casts import cast
from tests.properties.test_secrets import Twins, lines_of

PLAYERS = {
    "5e": ("class:fighter 5 attacks:longsword; longbow", "class:wizard 5 int:16"),
    "5e-2024": ("class:barbarian 5 attacks:greataxe; javelin", "class:cleric 5 wis:16 attacks:mace"),
    "3.5": ("attacks:longsword +6 1d8+3; javelin +4 1d6", "attacks:longspear +3 1d8; shortbow +3 1d6"),
    "1e": ("attacks:longsword +1 1d8", "attacks:spear +0 1d6; shortbow +0 1d6"),
}
PASSED_OVER = ("Details", "End the fight", "Join", "Undo")


def press_at_random(game, rules, seed, *, on_map, presses):
    """Returns the refusals, each with the presses that led to it."""
    chance, (fighter, other) = random.Random(seed), PLAYERS[rules]
    game.play(f"""
        gm> /encounter start rules:{rules}
        gm> /encounter add name:Brak player:ana hp:200 {fighter}
        gm> /encounter add name:Wren player:ben hp:200 {other}
        gm> /encounter add name:Ogre hp:200
        gm> /encounter add name:Wolf count:2 hp:100
    """)
    if on_map:
        game.play("""
            gm> /map new width:12 height:8
            gm> /map paint area:F1-F3 terrain:wall
            gm> /map place creature:party at:B3-B6
            gm> /map place creature:foes at:I3-L7
        """)
    game.play("gm> /init roll")
    refusals, trail, shown = [], [], game.room.table.discord.messages
    for _ in range(presses):
        here = [message for message in reversed(shown.values()) if message.channel_id == game.case.channel]
        kinds = ("answer",) if game.fight.questions else ("act:", "panel", "offer", "act for")
        holder = next(m for m in here if any(button["custom_id"].startswith(kinds) for button in m.buttons))
        buttons = [button for button in holder.buttons if not button["label"].startswith(PASSED_OVER)]
        (button,) = chance.choices(buttons, [8 if button["label"] == "Act" else 1 for button in buttons])
        trail.append(button["label"])
        answer = game.press("gm", (holder, button))
        if answer.private and not (answer.messages[0].body.get("embeds") or answer.messages[0].buttons):
            refusals.append((trail[-2:], answer.text))
    return refusals


@pytest.mark.parametrize("on_map", [False, True])
@pytest.mark.parametrize("rules", RULESETS)
def test_what_is_offered_can_be_done(game, rules, on_map):
    random.seed(1)
    refusals = press_at_random(game, rules, 1, on_map=on_map, presses=80)
    assert len(refusals) <= 2, refusals
    assert game.fight.clock.round > 1


@pytest.mark.parametrize("on_map", [False, True])
@pytest.mark.parametrize("rules", ["5e", "3.5"])
def test_a_players_panel_is_the_same_whatever_the_secret_numbers(room, monkeypatch, rules, on_map):
    twins = Twins(room, monkeypatch, seed=0)
    twins.play(lines_of(cast(rules, on_map=on_map)))
    for score, creature in enumerate(sorted(twins.first.fight, key=lambda creature: creature.name == "Brak")):
        twins.act(f"gm> /init set creature:{creature.name} value:{score}")
    twins.play(["gm> /init roll", "ana> [Act]"])
    lists = 0
    for label in [button["label"] for button in twins.first.heard[-1].answer.messages[0].buttons]:
        if label not in ("Undo", "End turn"):
            twins.act(f"ana> [{label}]")
            is_list = twins.first.heard[-1].is_private
            lists += is_list
            twins.play(["ana> [Back]"] if is_list else ["gm> /undo", "ana> [Act]"])
    assert lists >= 5
