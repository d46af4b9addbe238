from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext_lazy as _

from campaigns.access import require_gm
from campaigns.events import RECAP_CHANGED
from campaigns.models import GameSession, Member
from campaigns.revisions import revise
from campaigns.writing import action
from rules.inputs import Text, check_not_overtaken, clean_changes
from scenes.access import visible

RECAP = Text(
    "recap",
    _("Recap"),
    hint=_("In Markdown. Everyone reads it, here and on the campaign's home page."),
    limit=20_000,
    multiline=True,
)


@action
def write_recap(
    member: Member, session_id: int, given: object, seen: Mapping[str, Any] | None = None
) -> None:
    session = visible(member, GameSession, session_id)
    require_gm(member)
    values = clean_changes([RECAP], given)
    check_not_overtaken({"recap": session.recap}, seen or {}, values)
    revise(member, session, RECAP_CHANGED, **values)
