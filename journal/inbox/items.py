from dataclasses import dataclass

from accounts import links
from accounts.models import Topic
from campaigns.models import Campaign

ICONS = {
    Topic.PROMPT: "hand",
    Topic.TURN: "swords",
    Topic.TRIGGER: "zap",
    Topic.SHEET: "clipboard-check",
    Topic.MENTION: "at-sign",
    Topic.POSTS: "feather",
}


@dataclass(frozen=True)
class Item:
    """One thing that waits for a member, in words that they may read."""

    campaign: Campaign
    topic: Topic
    subject: str  # which one of its topic, for as long as it waits
    label: str
    text: str
    path: str  # where it is dealt with
    version: int = 0  # rises when there is more to the same thing, which is then worth another letter

    @property
    def key(self) -> str:
        return f"{self.topic}-{self.subject}"

    @property
    def link(self) -> str:
        return links.at_site(self.path)

    @property
    def icon(self) -> str:
        return ICONS[self.topic]
