"""Reading a creature's entries together, since they mention one another."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.abilities import Action, Attack, Call, Feature, Share, Step, Strike, Use
from bot.model.stats import MAX_ABILITIES, MAX_ATTACKS, Stats
from bot.model.terms import MAX_TEXT, Aim, Pool
from bot.model.vocabulary import Vocabulary
from bot.sheets.abilities.assembly import joined
from bot.sheets.abilities.attack_lines import ATTACK
from bot.sheets.abilities.entries import Entry, split_entries
from bot.sheets.abilities.entry_reader import read_ability, read_attack, read_rider
from bot.sheets.abilities.multiattack import Way, mentions, more_ways, way_name
from bot.sheets.abilities.reading import Block, UnreadError
from bot.sheets.abilities.records import Records, storable
from bot.sheets.abilities.titles import Title, read_title, with_stated_uses
from bot.sheets.abilities.wording import COUNT, number, own_names, plain, sentences
from bot.sheets.wording.terms import pool_text
from bot.spelling import MAX_NAME

Titled = tuple[Title, str, str]  # with its section and its text
_SPELLCASTING = "Spellcasting"
MOST_ENTRIES = 2 * MAX_ABILITIES + MAX_ATTACKS
_LEGENDARY = "legendary actions"
_LEGENDARY_USES = re.compile(rf"(?i)(?:can take|has) ({COUNT}) legendary action|legendary action uses: (\d)|^(\d)\b")
_MARKUP = re.compile(r"_+|\*{2,}|(?<=[^\n])\*")  # a star that begins a line is a footnote's
_APART = re.compile(r"(?:it|USER) can't (?:make|use) both attacks (?:against|on) the same (?:target|creature)")
_IF_IT_HITS = re.compile(r"if (?:that|the|this) attack hits (.{1,60}) against (?:the same target|it|TARGET)")
_OPTIONS = re.compile(
    r"(?i)(?:[^.:\n]{1,60} )?(?:uses?|makes?|chooses?|exhales?) one of the following[^.:\n]{0,60}[.:]\s*"
)
_RUN_TOGETHER = re.compile(r"(?<=[a-z)]\.)(?=[A-Z][a-z])")


def _titled(entries: Iterable[Entry]) -> Iterator[Titled]:
    """An entry that lists options, such as two breaths, becomes one for each. They share its uses."""
    shared: Title | None = None
    for section, name, text in entries:
        title, text = read_title(name), _MARKUP.sub("", text[:MAX_TEXT]).strip()
        text = _RUN_TOGETHER.sub(" ", text)[:MAX_TEXT]
        opening = None if "spell" in text[:200] else _OPTIONS.match(f"{text} ")
        options: list[Entry] = []
        if opening:
            with suppress(Refusal):
                options = split_entries(text[opening.end() :])
        if opening and not text[opening.end() :]:  # the options are the entries that follow
            shared = title
        elif options and all(option.text for option in options):
            yield from ((read_title(one.name)._replace(pool=title.pool), section, one.text) for one in options)
        else:
            shared = shared if shared and title.name.split()[-1] in shared.name and not title.pool else None
            yield title._replace(pool=shared.pool) if shared else title, section, text


def _is_attack(text: str) -> bool:
    return bool(ATTACK.search(text[:300]))


def _is_multiattack(title: Title) -> bool:
    return title.name.lower().replace("-", "").replace(" ", "") == "multiattack"


def _blow(name: str, attacks: Mapping[str, Attack]) -> Step:
    if name == _SPELLCASTING:
        return Call("cast", who="user")
    return Strike(name) if name in attacks else Use(name)


def _multiattack(title: Title, text: str, block: Block, attacks: Mapping[str, Attack]) -> Records:
    records = Records(title.name, "actions")
    ways: list[Way] = []
    block = block._replace(actions={**block.actions, "spellcasting": _SPELLCASTING})
    others: list[str] = []
    for sentence in sentences(text)[:10]:
        said = re.sub(
            r"^(?:the [\w' -]{1,40}?|[\w'-]{1,30}|TARGET) (?=makes |can |uses )",
            "USER ",
            plain(sentence[:400], block.itself),
        )
        try:
            if _APART.fullmatch(said) and ways and len({*ways[0]}) == 2:
                records.restrictions.append((ways[0][-1], "fresh target"))
            elif (follow_up := _IF_IT_HITS.fullmatch(said)) and len(ways) == 1:
                ways = more_ways(ways, follow_up[1], block, attacks)[:1]
                records.restrictions.append((ways[0][-1], "follows a hit"))
            else:
                ways = more_ways(ways, said, block, attacks)
        except UnreadError:
            others.append(sentence)
    plain_ways = [tuple(name for name in way if name != _SPELLCASTING) for way in ways[:1]]
    records.routine = plain_ways[0] if plain_ways and len(plain_ways[0]) > 1 else ()
    for way in (way for way in ways if way != records.routine):
        blows = [_blow(name, attacks) for name in way]
        own = tuple(one for one in way if one in attacks or not all(one in other for other in ways))
        name = f"Multiattack ({way_name(own or way)}"[: MAX_NAME - 1] + ")"
        feet = max(
            (attacks[one].long_range or attacks[one].range or attacks[one].reach for one in way if one in attacks),
            default=5,
        )
        records.actions.append(Action(name, (Share((*blows,)),), aim=Aim(range=feet, count=len(way), affects="foes")))
    if others:  # such as what happens if both attacks hit
        rest = _read_entry((Title(title.name), "traits", joined(others)), block, Pool("none"))
        records.features, records.unrun = rest.features, rest.unrun + rest.asides
    records.show([*title.unread, *filter(None, [title.limit, pool_text(title.pool) if title.pool else ""])])
    return records


def _named_apart(titled: Iterable[Titled], attacks: Collection[str]) -> Iterator[Titled]:
    """A second entry of one name gets a mark, as in "Bite (legendary)"."""
    taken: set[str] = set()
    for title, section, text in titled:
        mark = "ranged" if text.lower().startswith("ranged") else section.removesuffix("actions").strip()
        name, count = title.name, 1
        while name.casefold() in taken or (name.casefold() in attacks and section not in ("", "actions")):
            count += 1
            name = f"{title.name[: MAX_NAME - 13]} ({mark if count == 2 and mark else count})"
        taken.add(name.casefold())
        yield title._replace(name=name), section, text


def _as_titled(records: Records, title: Title) -> Records:
    """Adds what else stands in the brackets after its name."""
    is_usable = bool(records.attacks or records.actions)
    records.attacks = [replace(one, when=(*one.when, *title.when)) for one in records.attacks]
    records.actions = [replace(one, when=(*one.when, *title.when)) for one in records.actions]
    notes = [*title.unread, *([title.limit] if title.when and not is_usable else [])]
    made = msgspec.json.encode((records.attacks, records.features, records.actions))
    if title.pool and not records.casting and msgspec.json.encode(title.pool) not in made:  # nothing spends its uses
        notes.append(f"Its own limit: {pool_text(title.pool)}")
    records.show(notes)
    return records


def _legendary(stats: Stats, openings: Sequence[Entry]) -> tuple[Pool, list[Records]]:
    """The uses that the opening paragraph states, or else those on the sheet, and any condition that it sets."""
    said = [sentence for one in openings for sentence in sentences(f"{one.name} {one.text}"[:MAX_TEXT])]
    pools = (action.cost.pool for action in stats.actions if action.cost.pool)
    pool = next((one for one in pools if one.name == _LEGENDARY), Pool(_LEGENDARY, 3, "own turn"))
    if stated := next(filter(None, map(_LEGENDARY_USES.search, said)), None):
        pool = replace(pool, size=number((stated[1] or stated[2] or stated[3]).lower()))
    records = Records(_LEGENDARY.title(), _LEGENDARY)
    records.show([sentence for sentence in said if re.search(r"(?i)\b(?:if|while|when|unless)\b", sentence)])
    return pool, [records] if records.caveats else []


def _read_entry(entry: Titled, block: Block, legendary: Pool) -> Records:
    """One that cannot be read at all is kept as text."""
    title, section, text = entry
    own = next((attack for attack in block.stats.attacks if attack.name.casefold() == title.name.casefold()), None)
    # No entry can use itself.
    block = block._replace(
        attacks={said: name for said, name in block.attacks.items() if name != title.name},
        actions={said: name for said, name in block.actions.items() if name != title.name},
    )
    try:
        if _is_attack(text):
            records = read_attack(title, section, text, block)
        elif own and section in ("", "actions"):
            records = read_rider(own, title, text, block)
        else:
            title, text = with_stated_uses(title, text)
            records = read_ability(title, section, text, block, legendary)
        return storable(_as_titled(records, title))
    except Refusal as refusal:
        return Records(title.name, section, features=[Feature(title.name, text)], unrun=[text], refusal=str(refusal))


def read_block(stats: Stats, entries: Sequence[Entry], words: Vocabulary) -> list[Records]:
    if len(entries) > MOST_ENTRIES:
        raise Refusal(f"A creature can have {MOST_ENTRIES} traits and actions at most.")
    openings = [one for one in entries if one.section == _LEGENDARY and (not one.name or "Action Uses" in one.name)]
    legendary, conditions = _legendary(stats, openings)
    own = {attack.name.casefold() for attack in stats.attacks}
    titled = [*_named_apart(_titled(one for one in entries if one not in openings), own)]
    attack_names = [title.name for title, _, text in titled if _is_attack(text)]
    other_names = [
        t.name for t, section, text in titled if section in ("", "actions", "bonus actions") and not _is_attack(text)
    ]
    other_names = [name for name in other_names if name.casefold() not in own and name.lower() != "multiattack"]
    itself = own_names(stats.name, [text for _, _, text in titled])
    block = Block(
        words,
        itself,
        mentions([*attack_names, *(attack.name for attack in stats.attacks)]),
        mentions([*other_names, *(action.name for action in stats.actions)]),
        stats,
        is_nameless=not any(re.search(itself, text.lower()) for _, _, text in titled),
    )
    read = [_read_entry(one, block, legendary) for one in titled if not _is_multiattack(one[0])]
    attacks = {attack.name: attack for attack in (*stats.attacks, *(one for each in read for one in each.attacks))}
    read += [_multiattack(title, text, block, attacks) for title, _, text in titled if _is_multiattack(title)]
    return read + conditions
