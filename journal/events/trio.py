from functools import partial

from django.db.models import Q

from campaigns.changes import Changes
from campaigns.events.common import for_everyone
from campaigns.kinds import Payload, register
from campaigns.models import Event, Member
from campaigns.obstacles import standing_after
from campaigns.revisions import changed_since, put_back, register_revision
from journal.models import Phase

LINES = "log/setup.html#"


def _run_as_before(was_open: bool, member: Member, event: Event) -> None:
    if not standing_after(event).filter(kind__in=[TRIO_OPENED.key, TRIO_CLOSED.key]).exists():
        member.campaign.trio_open = was_open
        member.campaign.save(update_fields=["trio_open"])


_of_trio = partial(
    register, project=for_everyone, payload=Payload(), description="Nothing", changes=Changes.LAYOUT
)

TRIO_OPENED = _of_trio("trio.opened", template=LINES + "opened", reverse=partial(_run_as_before, False))
TRIO_CLOSED = _of_trio(
    "trio.closed", template=LINES + "closed", in_log=False, reverse=partial(_run_as_before, True)
)


def _take_back_part(member: Member, event: Event) -> None:
    """A story that has been written stays in the adventure that it was written for."""
    phase = Phase.objects.get(campaign=member.campaign, key=event.subject)
    if phase.story:
        raise changed_since(phase, Q(subject=phase.key, kind=PHASE_WRITTEN.key))
    put_back(phase, event, lenient=True)


_of_phase = partial(
    register_revision,
    model=Phase,
    description="`who`, and the `number` of their `phase`. The words are in `campaigns/{id}/setup/`",
    in_log=False,
    changes=Changes.LAYOUT,
)

PHASE_WRITTEN = _of_phase("phase.written", template=LINES + "written", personal=True)
PHASE_ARRANGED = _of_phase("phase.arranged", template=LINES + "arranged")
PHASE_DEALT = _of_phase(
    "phase.dealt", why_no_line="What was written before it has one", reverse=_take_back_part, personal=True
)
