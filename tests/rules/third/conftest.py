import pytest

from bot.engine import roster
from bot.rules.third.vocabulary import VOCABULARY
from bot.sheets import bestiary
from bot.sheets.mapping import build
from tests.rules.bench import PLAYER, Bench


@pytest.fixture
def game(game):
    game.play("gm> /encounter start rules:3.5")
    return game


class Table(Bench):
    """A 3.5 bench whose creatures are typed as a GM would type them."""

    def typed(self, name, *, player=False, at=None, initiative=None, monster=None, **fields):
        base = bestiary.find(monster, VOCABULARY) if monster else None
        given = {key.rstrip("_"): str(value) for key, value in fields.items()}
        sheet = build({"name": name} | ({} if base else {"hp": "50"}) | given, VOCABULARY, base)
        placement = {"player": PLAYER if player else None, "initiative": initiative, "at": at}
        self.run(lambda scene: roster.add(scene, [sheet], **placement))
        return self

    def monster(self, name, **fields):
        return self.typed(name, monster=name, **fields)

    def grapple(self, actor, target, dice="", **options):
        return self.do("grapple", actor, dice, target=target, **options)


@pytest.fixture
def table():
    return Table("3.5")
