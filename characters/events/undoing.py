"""What the undo of any event about a character starts from."""

from django.db.models import Q

from campaigns.kinds import Kind
from campaigns.models import Event, Member
from campaigns.obstacles import standing_after
from characters.access import playable
from characters.models import Character


def subject_of(member: Member, event: Event) -> Character:
    character = member.campaign.characters.select_related("owner").get(key=event.subject)
    return character if member.is_gm else playable(member, character.pk)


def same_subject(event: Event, *kinds: Kind) -> Q:
    return Q(subject=event.subject, kind__in=[kind.key for kind in kinds])


def is_set_again(event: Event, *kinds: Kind) -> bool:
    """Then the later word stands, and there is nothing left of this one to take back."""
    return standing_after(event).filter(same_subject(event, *kinds)).exists()
