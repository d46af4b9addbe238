"""What all the pages of a campaign have around their content."""

from campaigns.changes import Changes
from campaigns.live.messages import Message

# What the choices of a roll or a turn can depend on.
PLAY = Changes.SHEET | Changes.EXCHANGES | Changes.ASPECTS | Changes.TURNS | Changes.GM_POOL | Changes.LAYOUT


def follow_frame(message: Message) -> None:
    if message.changes & Changes.PAUSE:
        message.redraw("campaigns/pause.html", {}, view=message.viewer.is_gm)
    if message.changes & Changes.PAGES:
        message.update.shown.forget("showing-region")  # its coming makes an open handout follow its page
        message.redraw("campaigns/base.html#showing", {})


def follow_summons(message: Message) -> None:
    """For pages away from the table."""
    if message.changes & (Changes.EXCHANGES | Changes.TURNS | Changes.TRIGGERS | Changes.LAYOUT):
        message.redraw("campaigns/base.html#summons", {})
