"""/encounter. Discord needs it as one group; its subcommands are in the files beside this one."""

from discord.ext.commands import GroupCog

from cogs.encounter.importing import Importing
from cogs.encounter.lifecycle import Lifecycle
from cogs.encounter.roster import Roster
from cogs.encounter.transfer import Transfer
from cogs.encounter.viewing import Viewing


class Encounter(
    Transfer, Importing, Viewing, Roster, Lifecycle, GroupCog, description="Set up and run the fight in this channel"
):
    pass
