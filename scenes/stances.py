"""What holds until a character's next turn. Whose turn it is follows from much, and no event says so."""

from campaigns.models import Campaign, Member
from rules.play import Actor, Table
from rules.play.effects import Effect
from rules.play.stances import Stance, stances_among
from scenes.in_play import InPlay


def allowed(campaign: Campaign) -> list[type[Stance]]:
    return stances_among(campaign.rules.moves, campaign.options)


def held(member: Member) -> dict[int, str]:
    """What to say on each character's card, by its id."""
    stances = allowed(member.campaign)
    if not stances:
        return {}
    table = InPlay.of(member.campaign).table(member)
    return {
        each.id: said for each in table.near(None) for move in stances if (said := move.held(table, each))
    }


def ended_by_acting(campaign: Campaign, table: Table, actor: Actor) -> list[Effect]:
    return [effect for stance in allowed(campaign) for effect in stance.ending(table, actor)]


def ended_by_turns(member: Member) -> list[Effect]:
    """Of those whose turn it now is."""
    if not allowed(member.campaign):
        return []
    table = InPlay.of(member.campaign).table(member)
    due = [table[key] for key, fight in table.fights.items() if fight.turn == key]
    return [effect for actor in due for effect in ended_by_acting(member.campaign, table, actor)]
