from campaigns.actions.campaign import change_campaign, create_campaign, delete_campaign, set_archived
from campaigns.actions.cover import set_cover
from campaigns.actions.pause import lift_pause, raise_pause
from campaigns.actions.people import accept_invite, change_role, invite, leave, remove_member, revoke_invite

__all__ = [
    "accept_invite",
    "change_campaign",
    "change_role",
    "create_campaign",
    "delete_campaign",
    "invite",
    "leave",
    "lift_pause",
    "raise_pause",
    "remove_member",
    "revoke_invite",
    "set_archived",
    "set_cover",
]
