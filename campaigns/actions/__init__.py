from campaigns.actions.campaign import (
    add_option_row,
    change_campaign,
    change_option_row,
    create_campaign,
    delete_campaign,
    set_archived,
    tick_option,
)
from campaigns.actions.cover import set_cover
from campaigns.actions.game import discard_draft, save_game, store_draft, take_back_draft
from campaigns.actions.pause import lift_pause, raise_pause
from campaigns.actions.people import accept_invite, change_role, invite, leave, remove_member, revoke_invite

__all__ = [
    "accept_invite",
    "add_option_row",
    "change_campaign",
    "change_option_row",
    "change_role",
    "create_campaign",
    "delete_campaign",
    "discard_draft",
    "invite",
    "leave",
    "lift_pause",
    "raise_pause",
    "remove_member",
    "revoke_invite",
    "save_game",
    "set_archived",
    "set_cover",
    "store_draft",
    "take_back_draft",
    "tick_option",
]
