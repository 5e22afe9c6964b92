"""What /help says. This is our own text, so it may use markdown."""

HELP = {
    "A first manoeuvre, in three commands": (
        "1. `/encounter add name:Ogre`\n"
        "2. `/encounter add name:Brak player:@someone hp:30 ac:16 attacks:longsword +6 1d8+3 slashing`\n"
        "3. `/charge actor:Brak target:Ogre`\n"
        "\nThat makes you the GM of a 5e fight. For 3.5 or 1e, begin with `/encounter start`."
    ),
    "Manoeuvres": (
        "`/charge` `/overrun` `/tumble` `/morale` `/shove` `/disarm` `/climb` `/threaten`\n"
        "`/rules` explains each, and `/odds` gives its chance."
    ),
    "The rest of the fight": (
        "`/init roll` begins the turns. Then `/attack` `/check` `/save` `/area` `/damage` `/heal` `/condition`.\n"
        "`/encounter show` has the tracker, and `/undo` takes back a slip."
    ),
    "More": (
        "`/character save` keeps a player's sheet, and `/character join` brings it in.\n"
        "`/encounter import` reads stat blocks and spreadsheets. `/map new` adds a battle map, to `/move` on.\n"
        "Playing by post? `/standing` answers for you, and `/encounter log` catches you up."
    ),
}
