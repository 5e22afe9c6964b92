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

PRIVACY = (
    "Fracas stores fights, their history, and what you save, under your Discord id. It cannot read chat, and sends "
    "nothing to anyone but Discord. Whoever hosts this bot can read what it stores. `/forgetme` deletes your data. "
    "A server's data is erased 30 days after Fracas is removed from it."
)
CREDITS = (
    'This work includes material taken from the System Reference Document 5.1 ("SRD 5.1") by Wizards of the Coast LLC '
    "and available at <https://dnd.wizards.com/resources/systems-reference-document>. The SRD 5.1 is licensed under "
    "the Creative Commons Attribution 4.0 International License available at "
    "<https://creativecommons.org/licenses/by/4.0/legalcode>.\n"
    'This work includes material from the System Reference Document 5.2.1 ("SRD 5.2.1") by Wizards of the Coast LLC, '
    "available at <https://www.dndbeyond.com/srd>. The SRD 5.2.1 is licensed under the Creative Commons Attribution "
    "4.0 International License, available at <https://creativecommons.org/licenses/by/4.0/legalcode>.\n"
    "The 3.5 tables are Open Game Content from the 3.5 SRD, under the Open Game License 1.0a.\n"
    "Fracas is an independent product published under the OSRIC 3.0 Third-Party License and is not affiliated with "
    "Mythmere Games LLC.\n"
    "The licences and full notices come with the program, in its data folder."
)
