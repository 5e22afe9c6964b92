"""Whatever happens to a saved character in two channels, its sheet and its creature agree."""

import random

import pytest

from bot.model.character import state_of
from bot.rules import VOCABULARIES
from tests.wire.table import user

LINES = (
    *["ana> /character join name:Mira", "gm> /undo"] * 4,
    *["gm> /damage target:Mira amount:{n}", "ana> [Leave]", "gm> /redo"] * 2,
    "ana> /character join name:Mira full:True",
    "ana> /character edit name:Mira hp:{n}",
    "ana> /character edit name:Mira max_hp:{n} ac:{n}",
    "ana> /heal target:Mira amount:{n}",
    "ana> /undo",
    "gm> /encounter edit creature:Mira max_hp:{n}",
    "gm> /condition add target:Mira condition:hexed",
    "gm> /encounter remove creature:Mira",
    "gm> /encounter add name:Ogre hp:9",
    "gm> /encounter end",
    "gm> /encounter start rules:{rules}",
    "gm> /encounter save name:Night",
    "gm> /encounter load name:Night",
    "gm> /init roll",
    "gm> /init next",
)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("rules", ["5e", "3.5", "1e"])
def test_one_true_state(room, rules, seed):
    random.seed(seed)
    chance, games = random.Random(f"{rules}{seed}"), [room.new_game(), room.new_game()]
    for game in games:
        game.play(f"gm> /encounter start rules:{rules}")
    games[0].play("ana> /character save name:Mira hp:30")
    ((guild,),) = room.run(room.table.database.run("SELECT guild FROM characters"))
    script, game = [], games[0]
    for _ in range(150):
        game = chance.choice(games) if chance.random() < 0.2 else game
        line = chance.choice(LINES).format(n=chance.randint(1, 45), rules=rules)
        if "[" in line and not game.button("Leave"):
            continue
        script.append(f"{games.index(game)} {line}")
        assert "went wrong" not in game.play(line).text, "\n".join(script)
        (sheet,) = room.run(room.table.bot.service.characters.owned(guild, int(user("ana")["id"])))
        found = [
            (int(each.case.channel), creature.max_hp, state_of(creature, VOCABULARIES[rules]))
            for each in games
            for creature in each.fight
            if creature.sheet and each.fight.setup.running
        ]
        assert found == ([(sheet.channel, sheet.stats.max_hp, sheet.state)] if sheet.playing else []), "\n".join(script)
        assert sheet.state.hp <= sheet.stats.max_hp, "\n".join(script)
