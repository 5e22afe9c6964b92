"""Homebrew wording that is easy to misread or to lose: each part is run as it says, or shown to the GM."""

import pytest

from bot.errors import Refusal
from bot.importing.reading import survey
from bot.model.abilities import Remind
from bot.model.terms import Damage, Pool
from bot.rules import VOCABULARIES
from bot.sheets.mapping import build
from bot.sheets.wording.sheets import ability_lines
from tests.rules.bench import Bench

FIFTH = VOCABULARIES["5e"]
FEAR = "Each enemy within 30 feet must succeed on a DC 13 Wisdom saving throw or be frightened for 1 minute."
DODGE = "One creature within 30 feet must make a DC 13 Dexterity saving throw."
TAIL = "Tail. Melee Attack Roll: +7, reach 10 ft. Hit: 2d6 Bludgeoning damage"
SPELL = "Hex. 2nd-level necromancy\nCasting Time: 1 action\nRange: 30 feet\nDuration: 1 minute\n"
CHILL = "The target must succeed on a Constitution saving throw or take 3d6 cold damage and 2d6 piercing damage."


def sheet(abilities="", **fields):
    usual = {"name": "Lurker", "hp": "50", "attacks": "bite +4 1d6 piercing; claw +4 1d4 slashing"}
    return build(usual | {"abilities": abilities} | fields, FIFTH)


def shown(abilities):
    return " ".join(ability_lines(sheet(abilities))).lower()


def fight(abilities):
    stats = sheet(abilities)
    own = {"attacks": stats.attacks, "features": stats.features, "actions": stats.actions}
    return Bench().add("Lurker", **own).add("Ana", player=True).add("Bo", player=True)


@pytest.mark.parametrize(
    ("other", "usual"),
    [
        (f"Howl (Once per day). {FEAR}", f"Howl (1/Day). {FEAR}"),
        (f"Howl (3/LR). {FEAR}", f"Howl (3/Day). {FEAR}"),
        (f"Howl (twice per short rest). {FEAR}", f"Howl (2/Short Rest). {FEAR}"),
        (f"Howl (1/Encounter). {FEAR}", f"Howl (Recharges after a Short or Long Rest). {FEAR}"),
        (f"Howl (5-6). {FEAR}", f"Howl (Recharge 5-6). {FEAR}"),
        (f"Howl [Recharge 5 or 6]. {FEAR}", f"Howl (Recharge 5-6). {FEAR}"),
        (
            f"Howl. {FEAR} Once you use this, you can't do so again until you finish a long rest.",
            f"Howl (1/Day). {FEAR}",
        ),
        (
            f"Howl. {FEAR} You can use this feature twice. You regain all uses when you finish a short or long rest.",
            f"Howl (2/Short Rest). {FEAR}",
        ),
        (f"Howl. {FEAR} You can use this three times per day.", f"Howl (3/Day). {FEAR}"),
        (f"Bonus Actions Howl. {FEAR}", f"Howl (Bonus Action). {FEAR}"),
        (f"Howl (Costs 2 Actions). {FEAR}", f"Howl (Legendary Action, 2 Actions). {FEAR}"),
        ("Parry (+4)", "Parry. The lurker adds 4 to its AC against one melee attack that would hit it."),
        (
            "Parry (Reaction). When it is hit by a melee attack, it gains a +4 bonus to AC against that attack.",
            "Parry 4",
        ),
        ("Legendary Resistance (2)", "Legendary Resistance (2/Day)"),
        ("Multiattack. Claw x2, Bite.", "Multiattack. It makes two claw attacks and one bite attack."),
        (
            "Hide. While bloodied, the lurker's speed increases by 10 feet. It also has advantage on attack rolls.",
            "Hide. While bloodied, the lurker's speed increases by 10 feet and it has advantage on attack rolls.",
        ),
        (
            "Fury (2/Day). For 1 minute, the lurker has advantage on checks. It also has resistance to fire damage.",
            "Fury (2/Day). For 1 minute, the lurker has advantage on checks and resistance to fire damage.",
        ),
        (
            "Spellcasting. Level 5 caster, INT, DC 14, spell attack +6. Level 1 (4 slots): shield. 2nd (3): blur",
            "Spellcasting. It is a 5th-level spellcaster. Its spellcasting ability is Intelligence (spell save DC 14, "
            "+6 to hit with spell attacks).\n1st level (4 slots): shield\n2nd level (3 slots): blur",
        ),
    ],
)
def test_the_same_in_other_words(other, usual):
    assert sheet(other) == sheet(usual)
    assert "for the gm" not in shown(other)


@pytest.mark.parametrize(
    ("abilities", "kept"),
    [
        (f"Howl (Wolf Form Only). {FEAR}", "wolf form only"),
        (f"Howl (Recharge 1d4 rounds). {FEAR}", "recharge 1d4 rounds"),
        (f"Howl (Legendary Action, 1/Day). {FEAR}", "1 a day"),
        ("Pack Tactics (wolves only)", "wolves only"),
        ("Tail. Melee Weapon Attack: +7 to hit, reach 5 ft., up to two targets. Hit: 2d6 damage.", "two targets"),
        ("Spellcasting. It uses Wisdom. 3/day: bless (self only)", "self only"),
        ("Spellcasting. It uses Wisdom. 1/short rest: bless", "1/short rest: bless"),
        ("Spellcasting. It uses Wisdom.\n3/day: bless\nIt takes 1d6 damage whenever it casts.", "takes 1d6 damage"),
        ("Cloak. The lurker turns invisible until it attacks or takes damage.", "or takes damage"),
        (f"Howl. {FEAR[:-1]} or until the lurker leaves.", "until the lurker leaves"),
        (f"{SPELL}You curse up to three creatures, dealing 2d6 fire damage to each. {CHILL}", "2d6 fire"),
        (f"{SPELL}Make a ranged spell attack against a creature with advantage.", "with advantage"),
        (f"{SPELL}{CHILL} The damage increases by 1d6 for each slot level above 4th.", "above 4th"),
        (SPELL.replace("1 action", "10 minutes") + CHILL, "10 minutes to cast"),
    ],
)
def test_what_is_not_run_is_shown(abilities, kept):
    assert kept in shown(abilities)


@pytest.mark.parametrize(
    "rider",
    [
        "The target is disarmed.",
        "The target is poisoned until it finishes a short rest.",
        "The lurker is pushed 5 feet.",
    ],
)
def test_a_rider_that_is_not_run_is_shown_on_the_hit(rider):
    assert sheet(f"Bite. {rider}").attacks[0].on_hit == (Remind(rider),)


@pytest.mark.parametrize("opening", ["At night, the lurker grows bold.", "While bloodied, it has the following boons."])
def test_a_bonus_after_an_unread_condition_is_not_always_on(opening):
    stats = sheet(f"Bold. {opening} It has advantage on attack rolls.")
    assert not stats.actions
    assert not stats.features[0].modifiers


def test_a_limit_in_the_name_is_kept():
    bench = fight(f"Howl (While Bloodied). {FEAR}")
    with pytest.raises(Refusal):
        bench.use("Lurker", "Howl", "1", targets="Ana")
    bench.damage("Lurker", "25")
    bench.use("Lurker", "Howl", "1", targets="Ana")
    assert "frightened" in bench.conditions("Ana")


def test_the_figures_before_the_hit():
    tail = sheet("Tail. Melee Weapon Attack: +7 to hit (crits on 19-20), 10 ft. reach. Hit: 2d6 damage.").attacks[-1]
    spit = sheet("Spit. Ranged Weapon Attack: +7 to hit, 60 ft., one target. Hit: 2d6 acid damage.").attacks[-1]
    assert (tail.reach, tail.threat, spit.range) == (10, 19, 60)


@pytest.mark.parametrize("more", ["1 level of exhaustion", "1d4 rounds of blindness"])
def test_a_number_after_the_damage_is_not_more_damage(more):
    assert sheet(f"{TAIL} and {more}.").attacks[-1].damage == (Damage("2d6", "bludgeoning"),)


def test_other_damage_takes_the_place_of_its_own_type():
    bench = fight(f"{TAIL} plus 1d4 Fire damage, or 1d8 Bludgeoning damage if the target is poisoned.")
    bench.give("Ana", "poisoned")
    bench.attack("Lurker", "Ana", "10 4 8", attack="Tail")
    assert bench["Ana"].hp == 38


def test_a_miss():
    bench = fight(f"{TAIL}. Miss: 2 Fire damage. Hit or Miss: The target takes 1 Cold damage.")
    bench.attack("Lurker", "Ana", "2", attack="Tail")
    bench.attack("Lurker", "Bo", "10 3 3", attack="Tail")
    assert (bench["Ana"].hp, bench["Bo"].hp) == (47, 43)


@pytest.mark.parametrize(
    ("outcome", "after_failing", "after_passing"),
    [
        ("On a failed save, it takes 4 fire damage. The lurker takes 1 fire damage.", (46, 49), (50, 49)),
        ("On a failed save, it takes 4 fire damage. Either way, it takes 1 cold damage.", (45, 50), (49, 50)),
        ("Failure: 4 Fire damage. Success: 1 Cold damage.", (46, 50), (49, 50)),
        (
            "On a failure it takes 4 fire damage and 6 cold damage. On a success it takes half the cold damage.",
            (40, 50),
            (47, 50),
        ),
        (
            "On a failure it takes 4 fire damage. On a success, it takes no damage and the lurker takes 1 fire damage.",
            (46, 50),
            (50, 49),
        ),
    ],
)
def test_each_step_has_its_own_outcome(outcome, after_failing, after_passing):
    for roll, expected in (("1", after_failing), ("20", after_passing)):
        bench = fight(f"Blast. {DODGE} {outcome}")
        bench.use("Lurker", "Blast", roll, targets="Ana")
        assert (bench["Ana"].hp, bench["Lurker"].hp) == expected


def test_an_unread_success_is_shown_on_a_success():
    bench = fight(f"Blast. {DODGE} On a failed save, it takes 4 fire damage. On a success, it gains 1 luck point.")
    assert "luck point" in bench.use("Lurker", "Blast", "20", targets="Ana")


def test_only_those_with_the_condition_suffer_more():
    bench = fight(f"Howl. {FEAR} A frightened creature is knocked prone.")
    bench.use("Lurker", "Howl", "1 20", targets="Ana, Bo")
    assert ("prone" in bench.conditions("Ana"), "prone" in bench.conditions("Bo")) == (True, False)


def test_a_burst_around_the_target_and_a_boon_for_itself_too():
    stats = sheet(
        "Bomb. The lurker targets a creature within 60 feet. The target and each creature within 5 feet of it takes 3 "
        "fire damage. Mend. The lurker and each ally within 20 feet regain 2 hit points."
    )
    bench = Bench().map().add("Lurker", actions=stats.actions, at="A1").add("Imp", at="B1")
    bench.add("Ana", player=True, at="G7").add("Bo", player=True, at="H7")
    bench.damage("Lurker", "10")
    bench.damage("Imp", "10")
    bench.use("Lurker", "Bomb", targets="Ana")
    bench.use("Lurker", "Mend")
    assert [bench[name].hp for name in ("Lurker", "Imp", "Ana", "Bo")] == [42, 42, 47, 47]


@pytest.mark.parametrize(
    "duration", ["Concentration, 1 min", "Up to 1 minute (concentration)", "one minute, concentration"]
)
def test_a_spells_duration(duration):
    ward = "The target gains a +2 bonus to AC."
    usual = SPELL.replace("1 minute", "Concentration, up to 1 minute")
    assert sheet(SPELL.replace("1 minute", duration) + ward) == sheet(usual + ward)


def test_the_named_damage_grows():
    hex_ = sheet(f"{SPELL}{CHILL} The piercing damage increases by 1d6 for each slot level above 2nd.").actions[0]
    assert [part.per_slot for part in hex_.steps[0].damage] == ["", "1d6"]


def test_a_paragraph_is_no_new_entry():
    stats = sheet(f"Howl. {FEAR}\nThe target is very scared. It trembles.")
    assert [one.name for one in (*stats.actions, *stats.features)] == ["Howl"]


@pytest.mark.parametrize(
    "heading",
    [
        "Legendary Actions (2/round)\n",
        "Legendary Actions\nThe lurker can take two legendary actions. Only one legendary action at a time.\n",
        "Legendary Actions The lurker can take 2 legendary actions, choosing from the options below. ",
    ],
)
def test_the_number_of_legendary_actions(heading):
    roar, two = f"Roar (Costs Two Actions). {FEAR}", Pool("legendary actions", 2, "own turn")
    typed = sheet(heading + roar)
    assert (typed.actions[0].cost.pool, typed.actions[0].cost.amount) == (two, 2)
    edited = build({"abilities": f"Howl (Legendary Action). {FEAR}"}, FIFTH, typed)
    assert edited.actions[-1].cost.pool == two


def test_headings_in_a_pasted_block():
    block = f"King\nAC 15\nHP 30\nLegendary Actions (2 per round)\nRoar. {FEAR}\nVillain Actions\nRise. {FEAR}"
    king = survey(block, FIFTH).creatures[0]
    assert [(one.name, one.cost.pool.size, len(one.steps)) for one in king.actions] == [("Roar", 2, 1)]
    assert [one.name for one in king.features] == ["Villain Actions", "Rise"]


@pytest.mark.parametrize(
    ("key", "other", "usual"),
    [
        ("attacks", "sting +5 7 (1d8 + 3) piercing", "sting +5 1d8+3 piercing"),
        ("attacks", "sting (+5, 1d8+3)", "sting +5 1d8+3"),
        ("attacks", "sting: +5 to hit, reach 10 ft., 1d8 piercing damage", "sting +5 1d8 piercing 10ft reach"),
        ("attacks", "spit +5 1d8 acid 30/120", "spit +5 1d8 acid range 30/120"),
        ("attacks", "sting +5 1d8 piercing +3", "sting +5 1d8 piercing plus 3 piercing"),
        ("traits", "resist nonmagical piercing, slashing", "resist nonmagical piercing, resist nonmagical slashing"),
        (
            "traits",
            "resist fire, piercing, and slashing from nonmagical attacks",
            "resist fire, resist nonmagical piercing, resist nonmagical slashing",
        ),
        ("traits", "legendary resistance 2", "legendary resistance (2/day)"),
    ],
)
def test_the_same_field(key, other, usual):
    assert sheet(**{key: other}) == sheet(**{key: usual})


def test_a_rider_among_the_attacks_is_sent_to_abilities():
    with pytest.raises(Refusal, match="goes in abilities"):
        sheet(attacks="bite +5 1d8 piercing (DC 13 Con or poisoned)")
