"""One draft that is open in two windows."""

from dataclasses import dataclass

from campaigns.models import Member
from journal.inputs import DRAFT
from journal.models import Draft, Post
from rules.inputs import check_not_overtaken, within
from rules.refusals import Overtaken

LATEST_POSTS = 5  # that a window may have missed. An older one with the same words is a coincidence.


@dataclass(frozen=True)
class Address:
    """Who speaks and who hears, by id. With no listeners, all who read the thread do."""

    character: int | None
    whisper_to: frozenset[int]

    @classmethod
    def of(cls, member: Member, draft: Draft) -> "Address":
        listeners = member.campaign.members.filter(key__in=draft.whisper_to)
        return cls(draft.character_id, frozenset(listeners.values_list("pk", flat=True)))

    def completed_by(self, other: "Address") -> "Address":
        return Address(self.character or other.character, self.whisper_to or other.whisper_to)


def check_up_to_date(
    member: Member, draft: Draft, text: str, address: Address, seen: str, seen_address: Address | None
) -> None:
    """Refuses a window that would replace words, a speaker or listeners that it has never shown."""
    if not draft.text.strip():
        return
    with within("text"):
        stored = DRAFT.clean(draft.text)
        check_not_overtaken(stored, DRAFT.clean(seen), DRAFT.clean(text))
        if seen_address is not None:
            chosen = Address.of(member, draft)
            if all(chosen.completed_by(each) != each for each in (seen_address, address)):
                raise Overtaken(stored)


def posted_from(member: Member, draft: Draft, text: str, seen: str) -> Post | None:
    """The post that another window has made of the draft which this one started from."""
    with within("text"):
        stored, text, seen = (DRAFT.clean(each) for each in (draft.text, text, seen))
    if seen in stored or (stored and stored == text):
        return None
    own = Post.objects.visible_to(member).filter(author=member, scene=draft.scene, room=draft.room)
    return next((each for each in own.order_by("-number")[:LATEST_POSTS] if seen in each.text), None)
