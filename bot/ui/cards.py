"""The messages that tell a command's cards, each to its audience."""

from collections.abc import Iterator, Sequence

from discord import ButtonStyle

from bot.engine.questions import awaited
from bot.engine.scene import Scene
from bot.model.encounter import Encounter, Question
from bot.model.narration import Card, listing
from bot.ui.embeds import card_embed, card_text, has_secrets
from bot.ui.gathering import MOST_ACTS, batches, gather, is_gathered
from bot.ui.message import Button, Message
from bot.ui.text import clip, heading, markdown, mention
from bot.ui.turn_buttons import turn_buttons

MOST_REPOSTED = 10
MOST_PINGS = 40


def _question_on(fight: Encounter, card: Card) -> Question | None:
    for question in fight.questions:
        if question.card is card:
            return question
    return None


def card_message(
    fight: Encounter, card: Card, revision: int, index: int | str, *, gm: bool, asks: bool = True, is_whole: bool = True
) -> Message:
    """With `gm`, the private copy. `revision` and `index` say where the card, or the run of cards, is stored."""
    question = _question_on(fight, card) if asks else None
    field = None
    if question:
        field = (
            f"❓ Waiting for {heading(awaited(fight, question), gm=gm)}",
            clip(markdown(question.prompt, gm=gm), 900),
        )
    embed, fits = card_embed(card, gm=gm, question=field)
    is_whole &= fits
    message = Message(embed=embed, private=gm)
    buttons = []
    if question:
        message.pings = [fight.answerer(question)]
        message.content = f"{mention(message.pings[0])}, your choice."
        for choice in question.choices:
            values = (fight.setup.id, question.revision, question.actor, choice.key)
            # Marking a secret creature's better skill would give it away.
            is_marked = choice.key == question.default or question.kind == "skill"
            buttons.append(
                Button(choice.label, "answer", values, ButtonStyle.primary if is_marked else ButtonStyle.secondary)
            )
    elif card.begins_turn and not gm:
        seen = [creature for creature in fight.acting() if not creature.hidden]
        up = (fight.player_of(creature) or fight.setup.gms[0] for creature in seen if not creature.has("dead"))
        message.pings = [*dict.fromkeys(up)][:MOST_PINGS] or fight.setup.gms[:1]
        message.content = f"{' '.join(map(mention, message.pings))}, you are up."
    if not is_whole or (not gm and has_secrets(card)):
        buttons.append(Button("Details", "details", (fight.setup.id, revision, index, int(is_whole))))
    message.buttons = buttons
    if card.shows_map and fight.map.rows:
        message.map_of = fight
    return message


def tell(scene: Scene, *, privately: bool = True) -> list[Message]:
    """Unless `privately`, a card that the table may see gets no private copy for the GM."""
    messages: list[Message] = []
    fight, run = scene.fight, list[int]()
    has_played = any(card.is_played for card in scene.cards)
    for index, card in enumerate(scene.cards):
        question = _question_on(fight, card)
        if has_played and is_gathered(card) and not question:
            run.append(index)
            continue
        is_public = card.audience != "gm" and not (question and fight.is_private(question))
        if not is_public or (scene.by_gm and card.audience == "both" and privately and index == 0):
            message = card_message(fight, card, scene.revision, index, gm=True, asks=not is_public)
            message.only_for = 0 if scene.by_gm and not has_played else _gm_to_tell(scene)
            messages.append(message)
        if is_public:
            messages += [*(_gathered(scene, run) if run else ()), _public(scene, card, index)]
            run = []
    messages += [*(_gathered(scene, run) if run else ()), *_death_notices(scene)]
    if scene.wavering:
        messages.append(_morale_offer(scene))
    for message in messages:
        message.origin = scene.origin
    return messages


def _gm_to_tell(scene: Scene) -> int:
    return scene.user if scene.by_gm else scene.fight.setup.gms[0]


def _public(scene: Scene, card: Card, index: int | str, *, is_whole: bool = True) -> Message:
    message = card_message(scene.fight, card, scene.revision, index, gm=False, is_whole=is_whole)
    if card.begins_turn:
        message.buttons = [*turn_buttons(scene), *message.buttons]
    return message


def _gathered(scene: Scene, run: Sequence[int]) -> Iterator[Message]:
    for batch in batches(scene.cards, run):
        card = gather([scene.cards[index] for index in batch], is_clipped=True)
        yield _public(scene, card, f"{batch[0]}-{batch[-1]}", is_whole=len(batch) <= MOST_ACTS)


def _death_notices(scene: Scene) -> list[Message]:
    before, fight = scene.before, scene.fight
    dead = []
    for key in sorted(scene.touched):
        now, was = fight.creatures.get(key), before.creatures.get(key)
        if now and was and now.player and not now.hidden and now.has("dead") and not was.has("dead"):
            dead.append(now)
    if not dead or before.setup.id != fight.setup.id:
        return []
    players = [*dict.fromkeys(creature.player or 0 for creature in dead)][:MOST_PINGS]
    text = markdown(f"{listing([*map(str, dead)])} {'has' if len(dead) == 1 else 'have'} died.")
    return [Message(f"💀 {' '.join(map(mention, players))}, {text}", pings=players)]


def tell_answer(scene: Scene, answered: Question, *, pressed_privately: bool) -> list[Message]:
    """The card grows where it stands, unless someone new must be notified, which an edit cannot do."""
    messages = tell(scene, privately=pressed_privately)
    first = next((message for message in messages if not message.only_for), messages[0])
    told = (scene.user, scene.fight.answerer(answered))
    if first.private == pressed_privately and all(user in told for user in first.pings):
        first.replaces = True
        return messages
    title = markdown(scene.cards[0].title, gm=pressed_privately)
    return [Message(f"{title}: continued below.", replaces=True, private=pressed_privately), *messages]


def repost(fight: Encounter, questions: Sequence[Question], *, gm: bool) -> list[Message]:
    visible = [question for question in questions if gm or not fight.is_private(question)]
    # A negative index is an actor, and means the card that its open question holds.
    return [card_message(fight, q.card, q.revision, -q.actor, gm=fight.is_private(q)) for q in visible[:MOST_REPOSTED]]


def private_card(card: Card, *, gm: bool) -> Message:
    """With the whole text as a file if it is too long for an embed."""
    embed, is_whole = card_embed(card, gm=gm)
    return Message(embed=embed, private=True, file=None if is_whole else ("card.txt", card_text(card, gm=gm).encode()))


def _morale_offer(scene: Scene) -> Message:
    setup = scene.fight.setup
    names = listing([str(scene[creature]) for creature in scene.wavering], most=5)
    text = markdown(f"{names} may be losing heart. Call for a morale check if you see fit.")
    button = Button("Morale check", "morale", (setup.id, scene.revision))
    return Message(f"{mention(setup.gms[0])}, {text}", buttons=[button], pings=setup.gms[:1])
