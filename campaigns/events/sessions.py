from functools import partial

from campaigns.changes import Changes
from campaigns.models import GameSession
from campaigns.revisions import register_revision

_of_session = partial(register_revision, model=GameSession, description="`session`, with its `number`")

SESSION_STARTED = _of_session(
    "session.started", template="log/campaign.html#session-started", changes=Changes.LAYOUT
)
SESSION_ENDED = _of_session(
    "session.ended", template="log/campaign.html#session-ended", changes=Changes.LAYOUT
)
RECAP_CHANGED = _of_session(
    "session.recap_changed", template="log/campaign.html#recap", in_log=False, changes=Changes.PAGES
)
