"""The figures that D&D Beyond works out from a character's choices, and so leaves out of its JSON."""

from functools import cached_property

from bot.importing.formats.node import Node
from bot.model.stats import ABILITIES, modifier_of, proficiency

ABILITY_IDS = {str(number): ability for number, ability in enumerate(ABILITIES, 1)}
_LIGHT, _MEDIUM, _HEAVY, _SHIELD = "1", "2", "3", "4"
_AC_OVERRIDE, _AC_BONUSES = "1", ("2", "3")
_USUAL_MAXIMUM = 20


def _always_holds(modifier: Node) -> bool:
    """A score's maximum and heavy armor are restrictions too, but those are checked where they matter."""
    restriction, subject = modifier["restriction"].text.strip(), modifier["subType"].word
    return not restriction or subject.endswith("-score") or (subject == "speed" and "heavy armor" in restriction)


class Character:
    def __init__(self, data: Node) -> None:
        self.data = data
        self.classes = {one["definition.name"].text: one["level"].number(1) for one in data["classes"]}
        self.level = sum(self.classes.values())
        self.proficiency = proficiency(self.level)
        self.worn = [item for item in data["inventory"] if item["equipped"].on]
        self._class_of_feature = {
            feature.inner("definition")["id"].text: one for one in data["classes"] for feature in one["classFeatures"]
        }
        self._customs = {(one["typeId"].text, one["valueId"].text): one["value"] for one in data["characterValues"]}
        self._worn_ids = {item["definition.id"].text for item in self.worn}
        self._attuned_ids = {item["definition.id"].text for item in self.worn if item["isAttuned"].on}
        at_work = [one for source, listed in data["modifiers"].pairs() for one in listed if self._works(source, one)]
        self.conditional = [one for one in at_work if not _always_holds(one)]
        self._modifiers: dict[tuple[str, str], list[Node]] = {}
        for one in at_work:
            if _always_holds(one):
                self._modifiers.setdefault((one["type"].word, one["subType"].word), []).append(one)

    def _works(self, source: str, modifier: Node) -> bool:
        """An item must be worn, and a second class gives only some of its proficiencies."""
        giver = modifier["componentId"].text
        if source == "item":
            return giver in (self._attuned_ids if modifier["requiresAttunement"].on else self._worn_ids)
        owner = self._class_of_feature.get(giver) if source == "class" else None
        return not owner or owner["isStartingClass"].on or modifier["availableToMulticlass"].value is not False

    def custom(self, kind: str, subject: str = "") -> Node:
        """A value that the player typed over D&D Beyond's own."""
        return self._customs.get((kind, subject), Node(None))

    def modifiers(self, kind: str, *subjects: str) -> list[Node]:
        return [one for subject in subjects for one in self._modifiers.get((kind, subject), ())]

    def subjects(self, kind: str) -> list[str]:
        return [subject for other, subject in self._modifiers if other == kind]

    def _value(self, modifier: Node) -> int:
        ability = ABILITY_IDS.get(modifier["statId"].text)
        trained = self.proficiency if "1" in [one.text for one in modifier["bonusTypes"]] else 0
        return modifier["value"].number() + (self.modifier(ability) if ability else 0) + trained

    def bonus(self, *subjects: str, kind: str = "bonus") -> int:
        return sum(map(self._value, self.modifiers(kind, *subjects)))

    def highest(self, kind: str, subject: str) -> int:
        return max((one["value"].number() for one in self.modifiers(kind, subject)), default=0)

    @cached_property
    def scores(self) -> dict[str, int]:
        def listed(key: str) -> dict[str | None, int]:
            return {ABILITY_IDS.get(one["id"].text): one["value"].number() for one in self.data[key]}

        base, extra, override = listed("stats"), listed("bonusStats"), listed("overrideStats")
        scores = {}
        for ability, name in ABILITIES.items():
            subject = f"{name.lower()}-score"
            gains = sum(one["value"].number() for one in self.modifiers("bonus", subject))
            raisers = self.modifiers("bonus", "ability-score-maximum")
            most = _USUAL_MAXIMUM + sum(
                r["value"].number() for r in raisers if ABILITY_IDS.get(r["statId"].text) == ability
            )
            start = base.get(ability) or 10
            natural = min(start + gains, max(most, start)) + extra.get(ability, 0)
            scores[ability] = override.get(ability) or max(natural, self.highest("set", subject))
        return scores

    def modifier(self, ability: str) -> int:
        return modifier_of(self.scores[ability])

    def training(self, subject: str, *groups: str) -> int:
        if self.modifiers("expertise", subject):
            return 2 * self.proficiency
        if self.modifiers("proficiency", subject, *groups):
            return self.proficiency
        if self.modifiers("half-proficiency-round-up", subject, *groups):
            return (self.proficiency + 1) // 2
        return self.proficiency // 2 if self.modifiers("half-proficiency", subject, *groups) else 0

    def hit_points(self) -> int:
        total = self.data["baseHitPoints"].number() + self.data["bonusHitPoints"].number()
        total += self.modifier("con") * self.level
        for one in self.modifiers("bonus", "hit-points-per-level"):
            owner = self._class_of_feature.get(one["componentId"].text)
            total += one["value"].number() * (owner["level"].number() if owner else self.level)
        return self.data["overrideHitPoints"].number() or total

    def armor(self, *kinds: str) -> list[Node]:
        return [item["definition"] for item in self.worn if item["definition.armorTypeId"].text in kinds]

    def _suited(self, suit: Node) -> int:
        dexterity, kind = self.modifier("dex"), suit["armorTypeId"].text
        most = max(2, self.highest("set", "ac-max-dex-armored-modifier"))
        nimble = 0 if kind == _HEAVY else min(dexterity, most) if kind == _MEDIUM else dexterity
        return suit["armorClass"].number(10) + nimble + self.bonus("armored-armor-class")

    def _unarmored(self) -> int:
        dexterity = 0 if self.modifiers("ignore", "unarmored-dex-ac-bonus") else self.modifier("dex")
        natural = max([0, *map(self._value, self.modifiers("set", "unarmored-armor-class"))])
        return 10 + dexterity + natural + self.bonus("unarmored-armor-class")

    def armor_class(self) -> int:
        suits = [self._suited(suit) for suit in self.armor(_LIGHT, _MEDIUM, _HEAVY)]
        shield = max((one["armorClass"].number() for one in self.armor(_SHIELD)), default=0)
        extra = self.bonus("armor-class") + sum(self.custom(kind).number() for kind in _AC_BONUSES)
        return self.custom(_AC_OVERRIDE).number() or max(suits or [self._unarmored()]) + shield + extra

    def speeds(self) -> dict[str, int]:
        gaits = {"walk": "walking", "fly": "flying", "swim": "swimming", "climb": "climbing", "burrow": "burrowing"}
        racial = self.data["race.weightSpeeds.normal"]
        extra = (0 if self.armor(_HEAVY) and "Barbarian" in self.classes else self.bonus("speed")) + (
            0 if self.armor(_LIGHT, _MEDIUM, _HEAVY, _SHIELD) else self.bonus("unarmored-movement")
        )
        speeds: dict[str, int] = {}
        for gait, word in gaits.items():
            feet = max(racial[gait].number(), self.highest("set", f"innate-speed-{word}"))
            if feet:
                speeds[gait] = feet + extra + self.bonus(f"speed-{word}")
            elif self.modifiers("set", f"innate-speed-{word}"):  # with no figure, it equals the walking speed
                speeds[gait] = speeds.get("walk", 0)
        custom = dict(zip("12345", ("walk", "burrow", "climb", "fly", "swim"), strict=True))
        for one in self.data["customSpeeds"]:
            if one["distance"] and one["movementId"].text in custom:
                speeds[custom[one["movementId"].text]] = one["distance"].number()
        return speeds
