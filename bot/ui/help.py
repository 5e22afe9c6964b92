"""What /help says. This is our own text, so it may use markdown."""

HELP = {
    "A first manoeuvre, in three commands": (
        "1. `/encounter add name:Ogre`\n"
        "2. `/encounter add name:Brak player:@someone hp:30 ac:16 attacks:longsword +6 1d8+3 slashing`\n"
        "3. `/charge actor:Brak target:Ogre`, or press **Roll initiative** on the tracker and play by buttons.\n"
        "\nThat makes you the GM of a 5e fight. For 5e-2024, 3.5 or 1e, begin with `/encounter start`, or set the "
        "server's usual rules with `/server`. In 1e, write step 2 with `hp:8 ac:5 attacks:long sword 1d8`."
    ),
    "On your turn": (
        "**Act** shows all that you can do, **Again** repeats your last attack, and **End turn** passes on. "
        "For the GM, **Play turn** and **Play all** run the monsters; `/encounter settings monsters:auto` needs no "
        "press. `/encounter show` brings back the tracker and the buttons, and `/undo` takes back a slip."
    ),
    "Or type it": (
        "`/init roll` begins the turns, and `/init next` passes one on.\n"
        "`/attack` `/cast` `/use` `/move` `/check` `/save` `/area` `/damage` `/heal` `/condition` `/effect` `/roll`\n"
        "`/charge` `/overrun` `/tumble` `/morale` `/shove` `/grapple` `/disarm` `/climb` `/threaten` `/mount` "
        "`/dismount`\n"
        "In 3.5 and 1e: `/ready` `/trip` `/bullrush` `/sunder` `/feint` `/overbear`\n"
        "`/rules` explains each, `/odds` gives its chance, and `/lookup` shows a monster, spell or condition."
    ),
    "Characters, monsters and maps": (
        "`/character save` or `/character import` keeps a player's sheet, and **Join** brings it in. `/rest` restores "
        "it between fights.\n"
        "`/encounter import` reads stat blocks and spreadsheets, and `/bestiary keep` keeps a monster of your own. "
        "`/map new` adds a battle map, and `/map place` puts creatures on it."
    ),
    "The GM's rulings": (
        "`force:True` on a command allows what the rules refuse, and `dice:` takes your own rolls. `/encounter edit` "
        "and `/encounter remove` change a creature, and `/init set` its place. `/redo` reverses an `/undo`, and "
        "`/encounter cancel` closes questions that nobody answers."
    ),
    "Pausing and ending": (
        "A fight is saved after every step, so you can just stop. `/encounter end` closes it.\n"
        "`/encounter save` keeps one under a name and `/encounter load` sets it out again; `/encounter export` gives "
        "you a file, which `/encounter import` restores. `/encounter gm` shares the GM's seat.\n"
        "Playing by post? `/standing` answers for you, and `/encounter log` catches you up."
    ),
}

# The footer takes no markdown.
SMALL_PRINT = (
    "/forgetme deletes your data. The game content is used under Creative Commons, the Open Game License and OSRIC's "
    "licence."
)
PRIVACY = (
    "Fracas stores fights, their history, and what you save, under your Discord id. It cannot read chat, and sends "
    "nothing to anyone but Discord. Whoever hosts this bot can read what it stores. /forgetme deletes your data. "
    "A server's data is erased 30 days after Fracas is removed from it."
)
CREDITS = (
    'This work includes material taken from the System Reference Document 5.1 ("SRD 5.1") by Wizards of the Coast LLC '
    "and available at https://dnd.wizards.com/resources/systems-reference-document. The SRD 5.1 is licensed under "
    "the Creative Commons Attribution 4.0 International License available at "
    "https://creativecommons.org/licenses/by/4.0/legalcode.\n"
    'This work includes material from the System Reference Document 5.2.1 ("SRD 5.2.1") by Wizards of the Coast LLC, '
    "available at https://www.dndbeyond.com/srd. The SRD 5.2.1 is licensed under the Creative Commons Attribution "
    "4.0 International License, available at https://creativecommons.org/licenses/by/4.0/legalcode.\n"
    "The 3.5 tables are Open Game Content from the 3.5 SRD, under the Open Game License 1.0a.\n"
    "Fracas is an independent product published under the OSRIC 3.0 Third-Party License and is not affiliated with "
    "Mythmere Games LLC.\n"
    "The licences and full notices come with the program, in its data folder."
)
