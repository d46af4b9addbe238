"""A session's chronicle is read from the log each time, so undo and secrets apply to it by themselves."""

from django.db.models import Q, QuerySet
from django.utils.functional import cached_property

from campaigns.beats import Beat
from campaigns.events import SESSION_STARTED
from campaigns.kinds import KINDS
from campaigns.log import Reading, Withdrawn, events_of
from campaigns.models import Event, GameSession, Member


class Chronicle:
    """From a session's start until the next one's, since characters also advance in between."""

    def __init__(self, member: Member, session: GameSession) -> None:
        self.member, self.session, self.campaign = member, session, member.campaign

    @cached_property
    def beats(self) -> list[Beat]:
        reading = Reading(self.campaign, list(self._events().order_by("number")))
        return [
            beat
            for entry in reading.entries(self.member)
            if entry.kind.chronicle and not isinstance(entry.data, Withdrawn)
            for beat in entry.kind.chronicle.beats(entry, self.member, reading)
        ]

    @cached_property
    def start(self) -> Event:
        return self.campaign.events.get(kind=SESSION_STARTED.key, undone=False, subject=self.session.key)

    def _events(self) -> QuerySet[Event]:
        log = events_of(self.campaign).select_related(None)  # a beat does not say whose click it was
        standing = log.filter(number__gt=self.start.number, undone=False, undoing=False)
        if following := standing.filter(kind=SESSION_STARTED.key).order_by("number").first():
            standing = standing.filter(number__lt=following.number)
        # The kind first, so that Postgres opens the JSON of few events.
        told = [
            Q(kind=key) & kind.chronicle.only(self.campaign) for key, kind in KINDS.items() if kind.chronicle
        ]
        return standing.filter(Q(*told, _connector=Q.OR))
