from campaigns.models import Campaign, Role


def role_name(campaign: Campaign, role: str) -> str:
    """In the words of the campaign's game."""
    own = str(campaign.rules.gm_name) if role == Role.GM else ""
    return own or str(Role(role).label)
