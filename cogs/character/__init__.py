"""/character: a player's own sheets, kept between fights. Its subcommands are in the files beside this one."""

from discord.ext.commands import GroupCog

from cogs.character.joining import Joining
from cogs.character.sheets import Sheets


class Character(Joining, Sheets, GroupCog, description="Your own characters, kept between fights"):
    pass
