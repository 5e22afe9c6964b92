import pytest

BRAK = "gm> /encounter add name:Brak player:ana hp:30 attacks:longsword +6 1d8+3 slashing"


def test_add_starts_a_fight_and_says_how_to_choose_other_rules(game):
    game.play("""
        gm> /encounter add name:oGRe
        ? accepted
        ? says /encounter start
        ? Ogre hp=59
        ? never 59
    """)
    assert game.export()["rules"] == "5e"


def test_names_number_on(game):
    game.play("""
        gm> /encounter add name:Goblin count:2
        gm> /encounter add name:goblin
        gm> /encounter add name:Ogre
        gm> /encounter add name:Ogre
        gm> /encounter add name:Wolf label:Fang hp:20
        ? Fang hp=20 ac=13
    """)
    assert [c.name for c in game.fight] == ["Goblin 1", "Goblin 2", "Goblin 3", "Ogre", "Ogre 2", "Fang"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("name:Gobblin", "Did you mean Goblin"),
        ("name:Goblin count:101", "1 to 100"),
        ("name:Goblin count:0", "1 to 100"),
        ("name:Post hp:0", "hp"),
        (f"name:{'x' * 61} hp:1", "60 characters"),
        (f"name:{'x' * 59} hp:1 count:2", "60 characters"),
        ("name:Post hp:5 traits:sparkly", "sparkly"),
        ("name:Post hp:5 bonuses:juggling +3", "juggling"),
        ("name:Post hp:5 size:colossal", "colossal"),
    ],
)
def test_bad_creatures_are_refused_by_cause(game, options, cause):
    game.play(f"{BRAK}\ngm> /encounter add {options}\n? refused\n? says {cause}")


def test_a_refused_add_starts_no_fight(game):
    game.play("gm> /encounter add name:Gobblin\nana> /encounter show\n? says no fight")


def test_five_hundred_creatures_at_most(game):
    game.play("""
        gm*5> /encounter add name:Kobold count:100
        gm> /encounter add name:Ogre
        ? refused
        ? says 500
        gm> /init roll
        gm> /morale dc:30
        ? success
        gm> /area targets:foes damage:1 save:dex dc:10
        ? says more lines
    """)
    assert game.press("ana", game.button("Details")).private
    game.play("gm> /encounter end\n? accepted")


@pytest.mark.parametrize(
    "command",
    [
        *("/encounter add name:Ogre", "/encounter edit creature:Brak hp:99", "/encounter remove creature:Brak"),
        *("/encounter start", "/encounter end", "/encounter export", "/encounter cancel", "/encounter import"),
        *("/encounter settings prompts:none", "/encounter gm member:ana", "/encounter save name:x", "/bestiary keep"),
        *("/init roll", "/init set creature:Brak value:3", "/undo", "/redo", "/morale", "/map new width:3 height:3"),
        *("/check skill:athletics dice:20", "/check skill:athletics force:True"),
    ],
)
def test_what_is_the_gms_alone(game, command):
    game.play(f"{BRAK}\nana> {command}\n? refused\n? says Only a GM")


def test_only_those_at_the_table_deal_damage_and_under_their_name(game):
    game.play(f"""
        {BRAK}
        gm> /encounter add name:Ogre
        ben> /damage target:Ogre amount:3
        ? refused
        ? says no creature
        ana> /damage target:Ogre amount:3
        ? accepted
        ? says by ana
        ? Ogre hp=56
    """)


def test_naming_and_dropping_gms_and_taking_over(game):
    game.play(f"""
        {BRAK}
        gm> /encounter gm member:ben
        ben> /encounter add name:Ogre
        ? Ogre hp=59
        gm> /encounter gm member:ben remove:True
        ben> /encounter end
        ? refused
        gm> /encounter gm member:gm remove:True
        ? refused
        admin> /encounter end
        ? refused
        admin> /encounter gm member:admin
        admin> /encounter remove creature:Ogre
        ? Ogre absent
    """)


def test_start_asks_before_replacing_a_fight(game):
    game.play(f"""
        {BRAK}
        gm> /encounter start rules:1e
        ? refused
        gm> [Keep]
        ? Brak hp=30
        gm> /encounter start rules:5e charge:reckless name:Act 2: {"the bridge " * 4}
    """)
    replace = game.button("Replace")
    game.press("gm", replace)
    assert (game.fight.order, game.fight.setup.charge, game.fight.setup.name[:10]) == ((), "reckless", "Act 2: the")
    assert "earlier fight" in game.press("gm", replace).text
    game.play("gm> /undo\n? Brak hp=30")


def test_the_reckless_charge_is_5e_only(game):
    game.play("gm> /encounter start rules:3.5\ngm> /encounter settings charge:reckless\n? refused\n? says 5e")


def test_edit_sets_hit_points_and_keeps_the_rest(game):
    game.play(f"""
        {BRAK}
        gm> /encounter edit creature:Brak hp:40 ac:17
        ? Brak hp=40 max_hp=40 ac=17
        gm> /damage target:Brak amount:5
        gm> /encounter edit creature:Brak hp:12 label:Brakk
        ? Brakk hp=12 max_hp=40
        gm> /encounter edit creature:Brakk max_hp:10
        ? Brakk hp=10 max_hp=10
        gm> /encounter edit creature:Brakk hp:0
        ? Brakk +unconscious
        gm> /encounter edit creature:Brakk
        ? refused
    """)
    assert game["Brakk"].attacks[0].name == "longsword"


def test_a_hidden_creature_can_be_revealed(game):
    game.play(f"""
        {BRAK}
        gm> /encounter add name:Ogre hidden:True
        ? never Ogre
        gm> /encounter edit creature:Ogre hidden:False
        ? accepted
        ? says Ogre is revealed
        ? never 59
    """)


def test_secrets_can_be_switched_off(game):
    game.play("""
        gm> /encounter add name:Ogre
        gm> /encounter settings secret_stats:False
        ana> /encounter show
        ? says 59/59
    """)


def test_the_end_is_summed_up_and_can_be_undone(game):
    game.play(f"""
        {BRAK}
        gm> /encounter add name:Goblin
        gm> /damage target:Goblin amount:9
        gm> /encounter end
        ? says Dead: **Goblin**
        ana> /attack target:Goblin
        ? says no fight
        ana> /undo
        ? says Only a GM
        gm> /undo
        ? Goblin +dead
    """)


def test_the_next_gm_gets_nothing_of_the_last_fight(game):
    game.play("gm> /encounter add name:Ogre\ngm> /damage target:Ogre amount:1")
    details = game.button("Details")
    game.play("""
        gm> /encounter end
        ben> /encounter start
        ben> /encounter log
        ? hides Ogre
    """)
    assert "earlier fight" in game.press("ben", details).text
    game.play("ben> /undo\nben> /undo\n? says Only a GM\nben> /redo\n? says Redone")
