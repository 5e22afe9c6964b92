"""The phrases that the reader knows, a module for each subject. They load when the first ability is read."""

import importlib
import pkgutil
import re

from bot.sheets.abilities.wording import DAMAGE

# What happens after a fight, to objects, or only in the telling.
_ASIDE = re.compile(
    r"flammable object|\b(?:hours?|days?) later\b|rises (?:the following|from the corpse)|every (?:24 hours|10 minutes)"
    r"|^(?:any |the only )?equipment|^anything it is wearing|(?:short|long) rests?\b|under its control at"
    r"|^(?:the|this) (?:reduction|petrification|penalty)\b.{0,40} (?:lasts|can be removed)|being underwater doesn"
    r"|if (?:this|the) (?:effect|attack|curse|disease) reduces its hp maximum to 0|new body|returns to life|it revives"
    r"|\bcan (?:hold its breath|breathe)\b|\bsheds (?:bright|dim) light|telepath|is indistinguishable from"
    r"|double damage to objects|\(included in the attacks?\)|returns to USER's hand|^on a success(?:ful check)? "
    r"TARGET esc"
    r"|^the \w+ (?:can also be attacked|has ac \d)|^the effect ends if the web|reverts to its true form if it dies"
    r"|reduces TARGET's hp maximum to 0|can eat through|ages \d|years older|^regaining hp doesn't end"
    r"|^unprotected flames"
    r"|^the \w+ spreads? around corners$|^(?:when|if) USER moves .{0,30}moves with it|^if TARGET is killed by"
)
_NEVER_ASIDE = re.compile(
    r"\bdc \d+ \w+ save\b|can't take|(?:dis)?advantage|start burning|of its turns"
    rf"|\btakes? {DAMAGE}|^TARGET (?:is|has|can't) [\w ]{{0,30}}until|maximum is reduced by"
)


def load() -> None:
    for module in pkgutil.iter_modules(__path__):
        importlib.import_module(f"{__name__}.{module.name}")


def is_aside(sentence: str, unread: str) -> bool:
    return bool(_ASIDE.search(sentence) or _ASIDE.search(unread)) and not _NEVER_ASIDE.search(unread)
