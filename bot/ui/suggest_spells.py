"""Suggestions for /cast. A secret creature's spells stay secret."""

from bot.rules.common.spellbook import spells as table
from bot.rules.common.spells.repertoire import cast_by_actions, known_names, spell_named
from bot.ui.app import Interaction
from bot.ui.respond import rules_here
from bot.ui.suggest import Choices, creature_in, matching


async def spells(interaction: Interaction, typed: str) -> Choices:
    """The caster's own; or the whole table, which gives nothing away."""
    (caster, may_see), rules = await creature_in(interaction, "actor"), await rules_here(interaction)
    if caster and may_see:
        names = dict.fromkeys((*known_names(rules, caster), *cast_by_actions(rules, caster)))
        return matching((spell_named(rules, caster, name).name for name in names), typed)
    return matching((spell.name for spell in table(rules.words.key).values()), typed)
