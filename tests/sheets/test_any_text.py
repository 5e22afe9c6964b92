"""Whatever is typed is refused, or gives a sheet that can be stored and typed again."""

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.stats import Stats
from bot.rules.fifth.vocabulary import VOCABULARY as FIFTH
from bot.rules.first.vocabulary import VOCABULARY as FIRST
from bot.rules.third.vocabulary import VOCABULARY as THIRD
from bot.sheets.describe import fields_of
from bot.sheets.mapping import KEYS, build
from bot.sheets.weapons import follows_sheet

PIECES = (
    "bite|2 claws|long sword|javelin|+3|-1|+11/+6|1d8|2d6+1|7|0|9999999|2-8|1/2|x2|19-20|fire|plus|ranged|melee|not|"
    "thrown|reach|range 20/60|length 2.5|;|,|(|)|multiattack:|resist|immune|dr 5/|magic|unless|no|none|thac0|init|fly"
)
phrases = st.lists(st.sampled_from(PIECES.split("|")) | st.text(max_size=3), max_size=8).map(" ".join)
rulesets = st.sampled_from([FIFTH, THIRD, FIRST])
quickly = settings(derandomize=True, max_examples=300, deadline=None, database=None)


def built(fields, words):
    try:
        return build({"name": "Post", "hp": "1", **fields}, words)
    except Refusal:
        return Stats(name="Refused", max_hp=1)


@quickly
@given(st.sampled_from(KEYS), phrases | st.text(), rulesets)
def test_any_field_gives_a_sheet_that_can_be_stored(key, text, words):
    stats = built({key: text}, words)
    assert msgspec.json.decode(msgspec.json.encode(stats), type=Stats) == stats


names = st.sampled_from(["bite", "2 claws", "+1 long sword", "javelin", "longbow", "thing", "lance x2"])
endings = st.lists(st.sampled_from(PIECES.split("|")[7:27]), max_size=3).map(" ".join)
attacks = st.builds(
    "{} {} {} {}".format, names, st.sampled_from(["+3", "-1", "+6/+1"]), st.sampled_from(["1d6", "2", ""]), endings
)


def as_stated(attack):
    """Numbers from the sheet are described as if typed, without 1e's other dice for a Large target."""
    usual = tuple(replace(part, when=()) for part in attack.damage[:1])
    return replace(attack, damage=usual, from_sheet=False, damage_from_sheet=False) if follows_sheet(attack) else attack


@quickly
@given(st.lists(attacks, min_size=1, max_size=2).map("; ".join), rulesets)
def test_attacks_read_back_as_described(text, words):
    stats = built({"attacks": text}, words)
    again = build(fields_of(stats, words), words)
    assert fields_of(again, words) == fields_of(stats, words)
    assert again == replace(stats, attacks=tuple(map(as_stated, stats.attacks)))
    assert {blow.attack for blow in stats.routine} <= {attack.name for attack in stats.attacks}
