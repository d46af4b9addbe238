"""What any undo must leave true of threads."""

from collections.abc import Iterator

from django.db.models import Q
from django.utils.translation import gettext as _

from campaigns.models import Member
from campaigns.obstacles import InTheWay
from campaigns.undo import around_undo
from journal.models import Thread


@around_undo
def _leave_private_threads_their_readers(member: Member) -> Iterator[None]:
    """A thread is private to the players of its characters. One that had none before is let be."""
    closed = Thread.objects.filter(campaign=member.campaign, private=True, cast=[])
    known = list(closed.values_list("pk", flat=True))
    yield
    if thread := closed.exclude(pk__in=known).first():
        by = Q(subject=thread.key, secret__after__has_any_keys=["cast", "private"])
        raise InTheWay(_("“%s” would be private, with no characters to read it.") % thread, by)
