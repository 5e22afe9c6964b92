"""The turn's buttons and the panel behind Act. tests/scenarios/buttons.txt has the plainest cases."""

import pytest

BRAK = "gm> /encounter add name:Brak player:ana hp:30 ac:15 initiative:20 attacks:longsword +6 1d8+3 slashing"
POSTS = "gm> /encounter add name:Post hp:500 ac:13 count:2 initiative:5"
DUEL = f"{BRAK}\n{POSTS}\ngm> /init roll"
WREN = "gm> /encounter add name:Wren player:ana class:wizard 5 int:16 hp:30 initiative:20"


def labels(answer):
    return [button["label"] for message in answer.messages for button in message.buttons]


def text(answer):
    """With what the menus say."""
    entries = (button.get("description") or "" for message in answer.messages for button in message.buttons)
    return "\n".join([answer.text, *entries]).replace("**", "")


def live(game, private):
    shown = game.room.table.discord.messages.values()
    return [m for m in shown if m.channel_id == game.case.channel and m.private == private and m.buttons]


def test_the_panel_is_private_writes_nothing_and_closes_when_it_is_used(game):
    game.play(f"{DUEL}\nana> [Act]\n? refused\nana> [Act]\nana> [Longsword]\n? refused")
    assert len(live(game, private=True)) == 1
    game.play("ana> [Post 2]\n? accepted\n? says Brak attacks Post 2")
    assert not live(game, private=True)


def test_the_last_press_gives_the_card_of_the_typed_command(game, monkeypatch):
    monkeypatch.setattr("bot.dice.rolling.Dice.throw", lambda _, sides: sides - 1)
    pressed = game.play(f"{DUEL}\nana> [Act]\nana> [Longsword]\nana> [Post 2]").messages[0].body["embeds"]
    assert game.play("gm> /undo\nana> /attack target:Post 2").messages[0].body["embeds"] == pressed


def test_one_target_is_not_asked_for(game):
    game.play(f"{BRAK}\ngm> /encounter add name:Ogre initiative:1\ngm> /init roll\nana> [Act]\nana> [Longsword]")
    game.play("? says Brak attacks Ogre")


def test_a_player_gets_no_chance_or_number_of_a_secret_foe_and_never_sees_the_hidden(game):
    game.play(f"{DUEL}\ngm> /encounter add name:Lurker hp:9 hidden:True initiative:1")
    seen = game.play("ana> [Act]\nana> [Longsword]")
    assert labels(seen) == ["Post 1", "Post 2", "Back"]
    assert "%" not in text(seen)
    assert "500" not in text(seen)
    assert "Post 1: 70% · 500/500 HP" in text(game.play("gm> [Act]\ngm> [Longsword]"))
    assert "Post 1: 70%" in text(game.play("gm> /encounter settings secret_stats:False\nana> [Act]\nana> [Longsword]"))


def test_only_whoever_is_up_or_the_gm_has_a_panel(game):
    game.play(f"{DUEL}\ngm> /encounter add name:Pip player:ben hp:9 initiative:1\nben> [Act]\n? says not your turn")
    game.play("ana> [Act]\nben> [Longsword]\n? refused\n? says no longer yours")


@pytest.mark.parametrize(
    ("between", "why"),
    [
        ("gm> /init next", "already over"),
        ("gm> /encounter remove creature:Post 2", "no longer in the fight"),
        ("gm> /damage target:Post 2 amount:999", "no longer in the fight"),
        ("gm> /condition add target:Brak condition:stunned", "cannot act"),
        ("ana> /attack target:Post 1", "already used its action"),
        ("gm> /encounter edit creature:Brak attacks:club +1 1d4", "can no longer do that"),
        (f"gm> /encounter end\n{DUEL}", "earlier fight"),
    ],
)
def test_a_stale_panel_does_nothing(game, between, why):
    game.play(f"{DUEL}\nana> [Act]\nana> [Longsword]")
    stale = game.button("Post 2")
    game.play(between)
    before = game.fight
    assert why in game.press("ana", stale).text
    assert game.fight == before


def test_again_repeats_a_typed_attack_while_it_is_legal(game):
    game.play(f"""
        {DUEL}
        ? no Again
        ana> /attack target:Post 1
        ana> /threaten target:Post 2 language:waived
        gm*3> /init next
        ana> [Again: Post 1]
        ? says Brak attacks Post 1
        ? no Again
        gm> /damage target:Post 1 amount:999
        gm*2> /init next
        ? turn=Brak
        ? no Again
    """)


def test_the_second_blow_of_an_extra_attack_is_one_press(game):
    game.play(f"""
        gm> /encounter add name:Brak player:ana class:fighter 5 hp:40 initiative:20 attacks:longsword
        {POSTS}
        gm> /init roll
        ana> [Act]
        ana> [Longsword]
        ana> [Post 1]
        ana> [Again]
        ? says Brak attacks Post 1
        ? hides already
        ? no Again
    """)


def test_targets_and_spells_page_past_25(game):
    game.play(f"{WREN}\ngm> /encounter add name:Rat hp:500 count:40 initiative:1\ngm> /init roll")
    known = {*labels(game.play("ana> [Act]"))}
    assert "Fireball" in known
    assert len({*labels(game.play("ana> [More]"))} - known) > 5
    game.play("ana> [Act]\nana> [Fire Bolt]\n? no Rat 40\nana> [More]\nana> [Rat 40]\n? says Fire Bolt on Rat 40")


def test_several_targets_and_a_higher_slot(game):
    game.play(f"{WREN} spells:magic missile\n{POSTS}\ngm> /init roll\nana> [Act]\nana> [Slot]\nana> [Magic Missile]")
    message = live(game, private=True)[0]
    entries = [button for button in message.buttons if "value" in button]
    answer = game.press("ana", (message, entries[0] | {"values": [entry["value"] for entry in entries]}))
    assert "level 2 slot" in answer.text
    assert 2 <= 500 - game["Post 1"].hp <= 5
    assert 6 <= 500 - game["Post 2"].hp <= 15


def test_an_area_off_a_map_can_take_every_foe(game):
    game.play(f"{WREN} spells:fireball\n{POSTS}\ngm> /init roll\nana> [Act]\nana> [Fireball]\nana> [All of them]")
    game.play("? Post 1 hp<500\n? Post 2 hp<500\n? Wren hp=30")


MAP = """
    gm> /map new width:20 height:9
    gm> /map place creature:{} at:A5
    gm> /map place creature:Post 1 at:K5
    gm> /map place creature:Post 2 at:T5
"""


def test_an_area_on_a_map_is_offered_by_whom_it_catches(game):
    game.play(f"{WREN} spells:fireball\n{POSTS}\n{MAP.format('Wren')}\ngm> /map place creature:Post 2 at:P5")
    aims = labels(game.play("gm> /init roll\nana> [Act]\nana> [Fireball]"))
    assert aims[0] == "Post 1 and Post 2"
    game.play("ana> [Post 1 and]\n? Post 1 hp<500\n? Post 2 hp<500")


def test_moving_by_intent_and_by_square(game):
    game.play(f"""
        {BRAK}\n{POSTS}\n{MAP.format("Brak")}
        gm> /init roll
        ana> [Act]
        ? no Longsword
        ana> [Move]
        ana> [Column C]
        ana> [C4]
        ? Brak at=C4
        ana> [Act]
        ? says 20 ft
        ana> [Move]
        ana> [Toward Post 1]
        ana> [Act]
        ? no Move
    """)
    assert game["Brak"].at[0] == "G"


def test_legendary_actions_are_on_the_gms_panel_during_others_turns(game):
    game.play(f"{BRAK.replace('30', '300')}\ngm> /encounter add name:Adult Red Dragon initiative:1\ngm> /init roll")
    game.play("ana> [Act]\n? no Tail")
    assert "3 of 3 left" in text(game.play("gm> [Act]"))
    game.play("gm> [Tail Attack]\n? accepted\n? turn=Brak")
    assert "2 of 3 left" in text(game.play("gm> [Act]"))


def test_on_a_sides_turn_the_gm_chooses_who_acts(game):
    game.play("""
        gm> /encounter start rules:1e
        gm> /encounter add name:Brak player:ana hp:300
        gm> /encounter add name:Orc count:2 attacks:club +0 1d4
        gm> /init roll dice:1 6
        ana> [Act]
        ? says not your turn
        gm> [Act]
        gm> [Orc 2]
        ? says What does Orc 2 do?
        gm> [Charge]
        ? says Orc 2 charges Brak
    """)


def test_the_gm_acts_for_a_hidden_creature_from_the_panel(game):
    game.play(f"""
        {DUEL}
        gm> /encounter add name:Goblin label:Lurker hidden:True initiative:1
        ana> [Act]
        ? no Another
        gm> [Act]
        gm> [Another creature]
        gm> [Lurker]
        gm> [Dodge]
        ? Lurker +dodging
        ? never Lurker
    """)


def test_undo_from_the_panel_is_a_players_own(game):
    game.play(f"{DUEL}\nana> [Act]\n? no Undo\nana> [Dodge]\nana> [Act]\nana> [Undo]\n? Brak -dodging")
    game.play("ana> [Act]\nana> [Dodge]\ngm> /damage target:Brak amount:1\nana> [Act]\nana> [Undo]\n? refused")


def test_played_turns_share_a_message_whose_details_are_the_gms(game):
    game.play(f"gm> /encounter add name:Orc count:6 initiative:30\n{BRAK.replace('30', '500')}\ngm> /init roll")
    (message,) = (m for m in game.play("gm> [Play all]").messages if not m.private)
    headings = [field["name"] for field in message.body["embeds"][0]["fields"]]
    assert headings == [*(f"Orc {n} attacks Brak" for n in range(1, 7)), "Round 1: Brak to act"]
    details = (message, message.buttons[-1])
    assert "for the GM" in game.press("ana", details).text
    assert "+5" not in message.text
    assert game.press("gm", details).text.count("+5") == 6


def test_a_horde_is_played_in_a_few_messages(game):
    game.play(f"gm> /encounter add name:Orc count:90 initiative:30\n{BRAK.replace('30', '5000')}\ngm> /init roll")
    messages = [m for m in game.play("gm> [Play all]\n? turn=Brak\n? says more acts").messages if not m.private]
    assert len(messages) == 3
    whole = game.press("ana", (messages[-1], messages[-1].buttons[-1])).messages[0]
    assert b"Orc 90 attacks Brak" in whole.files["card.txt"]


def test_joining_beginning_and_ending_by_button(game):
    game.play("""
        ana> /character save name:Wren hp:20 attacks:rapier +30 100
        ben> /character save name:Pip hp:20
        ben> /character save name:Mira hp:20
        gm> /encounter add name:Rat initiative:-9
        cy> [Join]
        ? says no 5e characters
        ana> [Join]
        ? says Wren joins
        ana> [Join]
        ? refused
        ana> [Roll initiative]
        ? refused
        gm> [Roll initiative]
        ? turn=Wren
        ? no Roll initiative
        ben> [Join]
        ben> [Mira]
        ? Pip absent
        gm> [Roll initiative]
        ? says newcomers
        gm> /damage target:Rat amount:50
        ana> [End turn]
        ana> [End the fight]
        ? refused
        gm> [End the fight]
        ? says ends after
        ? no Act
    """)


def test_on_a_crowded_map_the_nearest_and_the_farthest_can_both_be_picked(game):
    game.play(f"""
        {BRAK}; longbow +6 1d8
        gm> /encounter add name:Post hp:500 count:60 initiative:5
        gm> /map new width:30 height:3
        gm> /map place creature:Brak at:A2
        gm> /map place creature:Post at:F1-Y3
        gm> /init roll
    """)
    near = labels(game.play("ana> [Act]\nana> [Longsword]"))[:-2]
    assert sorted(game[name].at for name in near) == ["F1", "F2", "F3"]
    far = labels(game.play("ana> [Back]\nana> [Longbow]\nana> [More]\nana> [More]"))[-3]
    assert game[far].at[0] == "Y"
    game.play(f"ana> [{far}]\n? says Brak attacks {far}")


@pytest.mark.parametrize("spell", ["Web", "Moonbeam", "Flaming Sphere"])
def test_a_zone_is_aimed_on_a_map_and_laid_on_someone_off_one(game, spell):
    game.play(f"{WREN} spells:{spell}\n{POSTS}\ngm> /init roll\nana> [Act]\nana> [{spell}]\nana> [Post 2]")
    assert game["Wren"].condition(spell.lower()).within == (game["Post 2"].id,)
    game.play(f"gm> /undo\n{MAP.format('Wren')}\ngm> /map place creature:Post 2 at:A9")
    game.play(f"ana> [Act]\nana> [{spell}]\nana> [Post 2]")
    assert game["Wren"].condition(spell.lower()).at == "A9"


def test_all_of_them_means_the_foes(game):
    game.play(f"{WREN} spells:sleep\n{POSTS}\ngm> /init roll\nana> [Act]\nana> [Sleep]\n? no Wren")


def test_a_teleport_asks_for_a_free_square_in_range_and_sight(game):
    game.play(f"{WREN} spells:misty step\n{POSTS}\n{MAP.format('Wren')}\ngm> /map paint area:F1-F4 terrain:wall")
    columns = labels(game.play("gm> /map place creature:Post 1 at:G9\ngm> /init roll\nana> [Act]\nana> [Misty Step]"))
    assert columns == ["Back", *(f"Column {letter}" for letter in "ABCDEFG")]
    assert labels(game.play("ana> [Column G]")) == ["Back", "G5", "G6", "G7", "G8"]
    game.play("ana> [G6]\n? Wren at=G6\ngm*3> /init next\n? no Again")


def test_a_monsters_action_that_casts_a_spell_is_aimed_as_the_spell(game):
    game.play(f"""
        gm> /encounter start rules:5e-2024
        gm> /encounter add name:Archmage initiative:20
        {POSTS}\n{MAP.format("Archmage")}
        gm> /init roll
        gm> [Act]
        gm> [Misty Step]
        gm> [Column C]
        gm> [C2]
        ? Archmage at=C2
    """)


def test_again_repeats_an_area_only_while_it_catches_a_foe_and_no_friend(game):
    game.play(f"""
        {WREN} spells:burning hands\n{POSTS}\n{MAP.format("Wren")}
        gm> /map place creature:Post 1 at:C5
        gm> /init roll
        ana> /cast spell:burning hands at:c5
        gm*3> /init next
    """)
    again = game.button("Again: C5")
    game.play("gm> /encounter add name:Pip player:ben hp:9 initiative:1\ngm> /map place creature:Pip at:B5")
    assert "would now catch a friend" in game.press("ana", again).text
    game.play("gm> /encounter remove creature:Pip")
    assert "casts Burning Hands" in game.press("ana", again).text


def test_the_dead_can_be_revived_and_only_the_dying_spared(game):
    game.play(f"""
        {WREN} spells:revivify, spare the dying
        gm> /encounter add name:Pip player:ben hp:9 initiative:2
        {POSTS}
        gm> /init roll
        ana> [Act]
        ? no Revivify
        ? no Spare
        gm> /damage target:Pip amount:99
        ana> [Act]
        ana> [Revivify]
        ? Pip hp=1
    """)


def test_the_panel_shows_no_slots_or_empty_pages_that_cannot_be_used(game):
    game.play(f"{WREN}\n{POSTS}\ngm> /init roll\ngm> /condition add target:Wren condition:stunned")
    stunned = game.play("ana> [Act]\n? says cannot act while stunned\n? hides Slots")
    assert labels(stunned) == ["End turn"]
    game.play("gm> /undo\nana> /use ability:dodge\nana> [Act]\n? no More\n? says Misty Step")


def test_a_spell_that_is_part_of_a_multiattack_is_offered_with_the_action_spent(game):
    game.play(f"{BRAK.replace('30', '300')}\ngm> /encounter add name:Glabrezu initiative:30\ngm> /init roll")
    game.play("gm> [Act]\ngm> [Multiattack (Pincer x2, Spell]\ngm> [Act]\ngm> [Confusion]\n? says casts Confusion")


def test_the_first_row_is_filled_with_what_is_legal(game):
    game.play("""
        gm> /encounter start rules:3.5
        gm> /encounter add name:Tor player:ana hp:50 initiative:20 attacks:longsword; longbow; dagger
        gm> /encounter add name:Post hp:50 initiative:5
        gm> /init roll
        gm> /grapple actor:Tor target:Post dice:19 19 1 1
        gm*2> /init next
    """)
    assert "Escape: Break free" in text(game.play("ana> [Act]"))


def test_a_played_move_is_one_line(game):
    game.play(f"{BRAK}\ngm> /encounter add name:Zombie initiative:30\ngm> /map new width:9 height:1")
    game.play("gm> /map place creature:Brak at:A1\ngm> /map place creature:Zombie at:D1\ngm> /init roll")
    game.play("gm> [Play turn]\n? says 10 ft from D1 to B1\n? hides arrives")


FAR_OGRE = """
    gm> /encounter add name:Ogre initiative:1
    gm> /map new width:14 height:8
    gm> /map place creature:party at:A3-B3
    gm> /map place creature:Ogre at:I3
    gm> /init roll
"""


def test_the_panel_says_why_it_offers_no_weapon(game):
    game.play(f"{BRAK}{FAR_OGRE}\nana> [Act]\n? no Longsword\n? says nobody to attack")
    game.play("gm> /map place creature:Ogre at:H3\nana> [Act]\n? hides nobody to attack\nana> [Longsword]\n? accepted")


def test_an_aim_that_only_adds_friends_to_another_is_not_offered(game):
    game.play(f"{WREN} spells:fireball\n{BRAK.replace('initiative:20', 'initiative:9')}{FAR_OGRE}")
    game.play("ana> [Act]\nana> [Fireball]\n? says Wren casts Fireball\n? Ogre hp<59\n? Brak hp=30\n? Wren hp=30")


def test_nobody_is_asked_who_acts_when_only_one_can(game):
    game.play("""
        gm> /encounter start rules:1e
        gm> /encounter add name:Orc count:2
        gm> /condition add target:Orc 1 condition:paralyzed
        gm> /init roll
        gm> [Act]
        ? says What does Orc 2 do?
    """)


def test_undoing_several_played_turns_is_not_named_after_the_first(game):
    game.play(f"gm> /encounter add name:Orc count:2 initiative:30\n{BRAK.replace('30', '500')}\ngm> /init roll")
    game.play("gm> [Play all]\ngm> /undo\n? says Undone: the played turns")
    game.play("gm> [Play turn]\ngm> /undo\n? says Undone: Orc 1 attacks Brak")


def test_the_turn_card_tells_of_two_grapples_once(game):
    card = game.play("""
        gm> /encounter start rules:3.5
        gm> /encounter add name:Pip player:ana hp:90 initiative:30
        gm> /encounter add name:Brak player:ana hp:90 initiative:1
        gm> /encounter add name:Owlbear initiative:10
        gm> /attack actor:Owlbear target:Pip attack:claw dice:19 1 19 1
        gm> /grapple actor:Brak target:Owlbear dice:20 1 1
        ? Brak +grappling
        gm> /init roll
        gm> /init next
    """)
    assert text(card).count("• grappling") == 1


def test_the_caster_of_a_web_is_not_said_to_be_in_it_or_urged_to_enter(game):
    game.play(f"{WREN} spells:web\n{POSTS}\ngm> /init roll\nana> /cast spell:web targets:Post 1\n? says keeping up Web")
    offered = game.play("ana> [Act]").messages[0].buttons
    assert ["value" in entry for entry in offered if entry["label"] == "Enter area"] == [True]  # in a menu
