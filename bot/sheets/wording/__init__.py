"""Features, actions and spells in plain English.

Everything is worded from the records that run, so what /lookup says cannot disagree with what happens.
"""

from bot.sheets.wording.abilities import action_text, feature_text, rider_text, steps_text
from bot.sheets.wording.sheets import ability_lines, casting_text, spell_lines

__all__ = ["ability_lines", "action_text", "casting_text", "feature_text", "rider_text", "spell_lines", "steps_text"]
