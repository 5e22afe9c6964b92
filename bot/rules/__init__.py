"""The rulesets. Every module below this package is loaded, so a new rule file needs no other mention."""

import importlib
import pkgutil

from bot.engine.ruleset import Ruleset
from bot.rules.fifth.revised.ruleset import Revised
from bot.rules.fifth.ruleset import Fifth
from bot.rules.first.ruleset import First
from bot.rules.third.ruleset import Third

for _module in pkgutil.walk_packages(__path__, f"{__name__}."):
    importlib.import_module(_module.name)

RULESETS: dict[str, Ruleset] = {rules.words.key: rules for rules in (Fifth(), Revised(), Third(), First())}
VOCABULARIES = {key: rules.words for key, rules in RULESETS.items()}
DEFAULT_RULES = "5e"


def are_kin(one: str, other: str) -> bool:
    """Whether they are the same rules, or revisions of one game, so that a character of one can play in the other."""
    return one == other or one in RULESETS[other].extends or other in RULESETS[one].extends
