"""What holds for every command."""

import logging
import re

import pytest

from bot.rules import RULESETS
from bot.ui.help import HELP
from tests.wire.limits import command_faults

NAMES_SOMETHING = {
    *("actor", "target", "targets", "creature", "creatures", "passing", "facing", "whose", "source", "mount"),
    *("attack", "condition", "traits", "skill", "ability", "item"),
}


def leaves(nodes, path=""):
    for node in (node for node in nodes if node.get("type", 1) in (1, 2)):  # not the context menu
        children = node.get("options") or []
        if any(child["type"] == 1 for child in children):
            yield from leaves(children, f"{path}{node['name']} ")
        else:
            yield f"/{path}{node['name']}", node


def test_the_command_list_fits_discord(room):
    commands = room.table.discord.commands
    assert len(commands) <= 100
    assert not [fault for command in commands for fault in command_faults(command)]
    for name, leaf in leaves(commands):
        described = [leaf, *leaf["options"]]
        assert all(len(each["description"]) > 3 and "…" not in each["description"] for each in described), name


def test_whatever_takes_a_name_suggests_one(room):
    options = [(name, option) for name, leaf in leaves(room.table.discord.commands) for option in leaf["options"]]
    naming = [(name, option) for name, option in options if option["name"] in NAMES_SOMETHING]
    assert len(naming) > 50
    assert [name for name, option in naming if not (option.get("autocomplete") or option.get("choices"))] == []


def test_help_names_every_family_of_commands_and_how_to_stop(game, room):
    said = game.play("gm> /help").text
    families = {name.split()[0] for name, _ in leaves(room.table.discord.commands)} - {"/help"}
    wanted = (*families, "/encounter end", "/encounter save", "/encounter load")
    assert [name for name in wanted if name not in said] == []


def test_help_leads_to_a_first_manoeuvre_in_three_commands(game):
    commands = re.findall(r"\d\. `(.*)`", next(iter(HELP.values())))
    assert len(commands) == 3
    assert all(command in game.play("gm> /help").text for command in commands)
    answer = game.play("\n".join(f"gm> {command.replace('@someone', 'ana')}" for command in commands))
    assert re.search("Success|Failure", answer.text)


@pytest.mark.parametrize("rules", RULESETS)
def test_rules_explains_every_manoeuvre_of_the_fights_ruleset(game, rules):
    game.play(f"gm> /encounter start rules:{rules}")
    for name in ("basics", *RULESETS[rules].manoeuvres):
        answer = game.play(f"ana> /rules manoeuvre:{name}\n? says in {rules}")
        assert len(answer.messages[0].body["embeds"][0]["description"]) > 40


def test_a_manoeuvre_or_option_that_the_ruleset_lacks(game):
    game.play("""
        gm> /encounter start rules:1e
        gm> /encounter add name:Troll count:2
        gm> /overrun actor:Troll 1 target:Troll 2
        ? refused
        ? says 5e and 3.5
        gm> /attack actor:Troll 1 target:Troll 2 edge:advantage
        ? refused
        ? says edge
    """)


def test_a_roll_needs_no_fight_and_can_be_secret(game):
    assert not game.play("ana> /roll expression:3d1\n? says **3**").private
    assert game.play("ana> /roll expression:3d1 secret:True").private


@pytest.mark.parametrize("broken", ["bot.rules.common.hit_points.restore", "bot.ui.cards.card_embed"])
def test_an_unexpected_error_is_logged_and_commits_nothing(game, monkeypatch, caplog, broken):
    game.play("gm> /encounter add name:Ogre\ngm> /damage target:Ogre amount:9")
    monkeypatch.setattr(broken, None)
    game.play("gm> /heal target:Ogre amount:5\n? refused\n? says Sorry\n? hides NoneType")
    assert [record.levelno for record in caplog.records if record.exc_info] == [logging.ERROR]
    caplog.clear()
    monkeypatch.undo()
    game.play("! crash\n? Ogre hp=50")
