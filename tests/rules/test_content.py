import pytest

from bot.errors import Refusal
from bot.importing.uploaded import read_upload
from bot.model.abilities import Action, Call, Choose, Feature, Hurt, If, Trigger
from bot.model.export import export
from bot.model.terms import Damage, Modifier
from bot.rules import RULESETS
from bot.rules.common.soundness import check_content
from bot.rules.common.spellbook import spells
from bot.rules.fifth.classes.entries import feature_as_gained, features_named
from bot.sheets import bestiary
from tests.rules.bench import Bench


@pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)
def test_all_bundled_content_is_sound(rules):
    records = [bestiary.find(name, rules.words) for name in bestiary.names(rules.words)]
    records += [*spells(rules.words.key).values(), *rules.words.conditions.values(), *rules.basic_actions]
    if rules.words.key.startswith("5e"):
        records += [feature_as_gained(rules.words.key, *where)[1] for where in features_named(rules.words.key).values()]
    assert len(records) > 300
    for record in records:
        check_content(record)


def nested(depth):
    return (If((), nested(depth - 1)),) if depth else ()


@pytest.mark.parametrize(
    ("feature", "cause"),
    [
        (Feature("x", modifiers=(Modifier(("attack",), when=("full moon",)),)), "full moon"),
        (Feature("x", modifiers=(Modifier(("attack",), when=("within:far",)),)), "needs a number"),
        (Feature("x", modifiers=(Modifier(("attack",), when=("has",)),)), "has"),
        (Feature("x", modifiers=(Modifier(("attack",), plus=("half luck",)),)), "luck"),
        (Feature("x", triggers=(Trigger("dies", (Hurt((Damage("999d6"),)),)),)), "100 dice"),
        (Feature("x", actions=(Action("y", (Call("wish for more"),)),)), "wish for more"),
        (Feature("x", actions=(Action("y", (Choose({}),)),)), "no options"),
        (Feature("x", actions=(Action("y", nested(60)),)), "too deeply"),
    ],
)
def test_an_export_with_malformed_content_is_refused(feature, cause):
    with pytest.raises(Refusal, match=f"Imp.*{cause}"):
        read_upload(export(Bench().add("Imp", features=(feature,)).fight), "5e", {})
