"""The rulesets. Every module below this package is loaded, so a new rule file needs no other mention."""

import importlib
import pkgutil

from bot.engine.ruleset import Ruleset

for _module in pkgutil.walk_packages(__path__, f"{__name__}."):
    importlib.import_module(_module.name)

RULESETS: dict[str, Ruleset] = {
    ruleset.words.key: ruleset()
    for ruleset in sorted(Ruleset.__subclasses__(), key=lambda ruleset: ruleset.words.key, reverse=True)
}
VOCABULARIES = {key: rules.words for key, rules in RULESETS.items()}
DEFAULT_RULES = "5e"
