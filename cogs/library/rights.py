"""Who may change a server's libraries."""

from bot.rules.errors import NotAllowed
from cogs.ui.delivery import permissions
from cogs.ui.delivery.call import Interaction


def check_place(interaction: Interaction) -> None:
    """A change is stored before its card is made, so what would stop the card must stop it."""
    if not permissions.is_member(interaction):
        raise NotAllowed(permissions.UNINVITED)
    if permissions.is_locked(interaction):
        raise NotAllowed(permissions.LOCKED)


def check_manages(interaction: Interaction, what: str) -> None:
    if not (interaction.permissions.manage_guild or interaction.permissions.manage_channels):
        raise NotAllowed(
            f"Only someone who can manage this server or this channel may {what}. "
            "/library save keeps a unit of your own."
        )
