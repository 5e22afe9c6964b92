"""An encounter as one JSON file, and back. Every later version must read formats 1 and 2."""

from collections.abc import Collection, Mapping, Sequence
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from bot import dice
from bot.errors import Refusal
from bot.model.battlemap import WALL, BattleMap, Square, square, width_of
from bot.model.creature import CARRIED, Creature
from bot.model.encounter import Clock, Encounter, Question, Setup, Trail
from bot.model.names import index_names
from bot.model.patch import as_stored
from bot.model.stats import MAX_CREATURES, Stats
from bot.model.terms import MAX_NUMBER, Count
from bot.model.upgrade import upgrade_export
from bot.model.vocabulary import Vocabulary
from bot.spelling import clean_name, fold

FORMAT = 2
# With small sheets always let in, a full fight's export stays under the 10 MB that Discord lets anyone upload.
SMALL_SHEET_BYTES = 8 * 1024
ALL_SHEETS_BYTES = 5 * 2**20
_ALWAYS = ("name", "size", "hp", "max_hp", "ac", "at")
_DEFAULTS = {field.name: field.default for field in msgspec.structs.fields(Creature)}


class _Heading(Struct):
    format: int
    rules: str


class Export(_Heading):
    round: Count = 0
    turn: str | None = None
    creatures: Annotated[list[dict[str, Any]], Meta(max_length=MAX_CREATURES)] = []
    setup: Setup = Setup()
    clock: Clock = Clock()
    questions: tuple[Question, ...] = ()
    map: BattleMap = BattleMap()
    trail: Trail = Trail()


def _turn(fight: Encounter) -> str | None:
    return " & ".join(fight.clock.sides) or (
        fight.creatures[fight.clock.creature].name if fight.clock.creature else None
    )


def require_room(fight: Encounter, sheets: Sequence[Stats], leaving: Collection[int] = ()) -> None:
    """Refuses what would make the fight too large to export and import again."""
    sizes = [len(msgspec.json.encode(sheet)) for sheet in sheets]
    if max(sizes, default=0) > SMALL_SHEET_BYTES:
        staying = [creature for creature in fight.creatures.values() if creature.id not in leaving]
        if sum(sizes) + len(msgspec.json.encode(staying)) > ALL_SHEETS_BYTES:
            raise Refusal(f"A fight holds {ALL_SHEETS_BYTES // 2**20} MB of stat blocks at most. Remove some first.")


def _beyond_defaults(creature: Creature) -> dict[str, Any]:
    """msgspec leaves out only the default object itself, so equal fights would have different exports."""
    fields = msgspec.to_builtins(creature)
    return {name: value for name, value in fields.items() if value != _DEFAULTS.get(name, msgspec.NODEFAULT)}


def export(fight: Encounter, *, tied: bool = False) -> bytes:
    """One creature a line. Only a copy that never leaves the database is `tied` to saved characters."""
    lines = [
        msgspec.json.encode(
            {key: getattr(c, key) for key in _ALWAYS}
            | {"conditions": []}
            | _beyond_defaults(replace(c, sheet=c.sheet if tied else 0, offered=0))
            | {"max_hp": max(1, c.max_hp - c.drained_hp)}
        )
        for c in fight
    ]
    setup, clock = replace(fight.setup, former_gms=(), banned=()), fight.clock
    whole = Export(
        FORMAT, setup.rules, clock.round, _turn(fight), [], setup, clock, fight.questions, fight.map, fight.trail
    )
    creatures = msgspec.Raw(b"[\n%b\n]" % b",\n".join(lines))
    return msgspec.json.encode(msgspec.structs.asdict(whole) | {"creatures": creatures})


def read_export(text: str | bytes, rulesets: Mapping[str, Vocabulary], *, tied: bool = False) -> Encounter | None:
    """None if the text is something other than an export."""
    try:
        heading = msgspec.json.decode(text, type=_Heading)
    except (msgspec.DecodeError, RecursionError):
        return None
    if not 1 <= heading.format <= FORMAT:
        raise Refusal(f"This export is in format {heading.format}, and this Fracas reads {FORMAT}. Upgrade Fracas.")
    if heading.rules not in rulesets:
        raise Refusal(f'This export is for "{heading.rules[:20]}", which is not a ruleset that Fracas knows.')
    try:
        document = _from_format_1(text) if heading.format == 1 else msgspec.json.decode(text, type=Export)
        fight = _assemble(document, rulesets[heading.rules], tied=tied)
        _check(fight)
    except (msgspec.DecodeError, RecursionError, Refusal) as error:
        raise Refusal(f"This export is damaged, so nothing was imported. {error}") from None
    return as_stored(fight)  # in which equal sheets are shared


def _from_format_1(text: str | bytes) -> Export:
    document = msgspec.json.decode(text)
    try:
        upgraded = upgrade_export(document)
    except (AttributeError, LookupError, TypeError, ValueError):
        raise Refusal("Its parts are not laid out as in format 1.") from None
    return msgspec.json.decode(msgspec.json.encode(upgraded), type=Export)


def _assemble(document: Export, words: Vocabulary, *, tied: bool) -> Encounter:
    creatures = []
    for number, fields in enumerate(document.creatures, 1):
        try:
            given = {"id": number, "hp": fields.get("max_hp"), "max_hp": fields.get("hp")} | fields
            creature = msgspec.convert(given, Creature, str_keys=True)
            name, sheet = _seen_name(creature), creature.sheet if tied else 0
            most = min(MAX_NUMBER, creature.max_hp + creature.drained_hp)
            creatures.append(replace(creature, name=name, sheet=sheet, offered=0, max_hp=most))
        except msgspec.ValidationError as error:
            raise Refusal(f"Creature {number}: {error}.") from None
    names, by_id = index_names(creatures), {creature.id: creature for creature in creatures}
    if not len(creatures) == len(names) == len(by_id) or 0 in by_id:
        raise Refusal("Two creatures share a name or an id.")
    setup = replace(document.setup, rules=document.rules, last_creature=max([document.setup.last_creature, *by_id]))
    fight = Encounter(
        setup=setup,
        order=tuple(by_id),
        questions=document.questions,
        map=document.map,
        creatures=by_id,
        ids_by_name=names,
    )
    trail = document.trail if document.trail.creature in by_id else Trail(area=document.trail.area)
    return replace(fight, clock=_clock(document, fight, words), trail=trail)


def _seen_name(creature: Creature) -> str:
    """Format 1 let names hold characters that cannot be seen."""
    try:
        return clean_name(creature.name)
    except Refusal:
        return f"Creature {creature.id}"


def _clock(document: Export, fight: Encounter, words: Vocabulary) -> Clock:
    """`round` and `turn` are what people read and edit, so they win."""
    clock = replace(document.clock, round=document.round, creature=0, sides=())
    if not document.round:
        return clock
    if words.sides_take_turns and document.turn and fight.order:
        sides = document.clock.sides
        return replace(clock, sides=sides if " & ".join(sides) == document.turn else (document.turn,))
    if acting := fight.ids_by_name.get(fold(document.turn or "")):
        return replace(clock, creature=acting)
    raise Refusal(f'It is round {document.round}, but "turn" names nobody in the fight.')


def _check(fight: Encounter) -> None:
    """What the engine counts on, beyond the types."""
    if len(msgspec.json.encode(fight.creatures)) > ALL_SHEETS_BYTES + MAX_CREATURES * SMALL_SHEET_BYTES:
        raise Refusal("Its creatures take more room than a fight has.")
    if len({len(row) for row in fight.map.rows}) > 1:
        raise Refusal("The rows of the map differ in length.")
    for at in (*fight.trail.squares, *fight.trail.area):
        fight.map.find(at)
    for question in fight.questions:
        if not (question.frames and question.actor in fight.creatures and 0 < len(question.choices) <= 20):
            raise Refusal("An open question does not fit the fight.")
    for creature in fight:
        _check_creature(fight, creature)
    for creature in fight:
        if creature.at != fight.body(creature).at or _is_in_a_wall(fight, fight.body(creature)):
            raise Refusal(f"{creature.name} cannot be at {creature.at}.")


def _is_in_a_wall(fight: Encounter, body: Creature) -> bool:
    if body.at is None:
        return False
    (x, y), width = square(body.at), width_of(body.size)
    span = range(max(1, width - 1))  # it may be squeezing
    is_on_map = fight.map.holds(Square(x + width - 1, y + width - 1))
    return not is_on_map or any(fight.map.terrain(x + dx, y + dy) == WALL for dx in span for dy in span)


def _check_creature(fight: Encounter, creature: Creature) -> None:
    texts = [creature.name, creature.side, *(a.name for a in creature.attacks), *(str(c) for c in creature.conditions)]
    if any(min(text) < " " for text in texts):
        raise Refusal(f"{creature.name} has control characters in a name.")
    for part in (part for attack in creature.attacks for part in attack.damage):
        dice.checked(part.dice)
    if len({creature.mount, *(c.source for c in creature.conditions if c.name in CARRIED)} - {0}) > 1:
        raise Refusal(f"{creature.name} is carried by two creatures at once.")
    carried, under = {creature.id}, creature
    while under.carrier or under.has("clinging"):
        if under.carrier in carried or under.carrier not in fight.creatures:
            raise Refusal(f"What carries {creature.name} is not in the fight.")
        carried.add((under := fight.creatures[under.carrier]).id)
