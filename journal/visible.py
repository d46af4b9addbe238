"""Posts as one member is shown them. Pages and the API get these, which hold only what they may see."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from campaigns.models import Member
from characters.models import Character
from journal import access, tracks
from journal.citations import Citation, citations
from journal.models import Post, Thread
from scenes.in_play import InPlay


@dataclass(frozen=True)
class VisiblePost:
    viewer: Member
    post: Post
    author: Member
    character: Character | None
    listeners: list[Member]
    mentioned_members: list[Member]
    mentioned_characters: list[Character]
    citations: list[Citation]
    tracks: tracks.Tracks | None
    can_change: bool

    @property
    def speaker(self) -> str:
        if self.character:
            return self.character.name
        return _("Narrator") if self.post.narrated else self.author.name

    @property
    def is_hidden(self) -> bool:
        """From players, on account of its speaker."""
        return self.post.veiled or bool(self.character and self.character.hidden)

    @property
    def can_reveal(self) -> bool:
        return self.viewer.is_gm and self.post.veiled and bool(self.character and not self.character.hidden)

    @property
    def mentions_viewer(self) -> bool:
        is_named = self.viewer.pk in [each.pk for each in self.mentioned_members]
        return is_named or any(each.is_played_by(self.viewer) for each in self.mentioned_characters)


def visible_posts(viewer: Member, thread: Thread, posts: Sequence[Post]) -> list[VisiblePost]:
    """Posts of one scene, in a number of queries that does not depend on how many they are."""
    campaign = viewer.campaign
    members = {each.key: each for each in campaign.members.select_related("user")}
    authors = {each.pk: each for each in members.values()}
    known = {key: each for key, each in InPlay.of(campaign).characters.items() if each.sight(viewer)}
    speakers = {each.pk: each for each in known.values()}
    cited = citations(viewer, {number for post in posts for number in post.cites})

    def shown(post: Post) -> VisiblePost:
        character = speakers.get(post.character_id or 0)
        is_frozen = campaign.archived or access.is_locked_for(viewer, thread, post.room)
        return VisiblePost(
            viewer,
            post,
            authors[post.author_id],
            character,
            listeners=[members[key] for key in post.whisper_to],
            mentioned_members=[members[key] for key in post.mentions if key in members],
            mentioned_characters=[known[key] for key in post.mentions if key in known],
            citations=[cited[number] for number in post.cites if number in cited],
            tracks=tracks.as_seen(viewer, character, post.tracks) if character and post.tracks else None,
            can_change=access.is_theirs(viewer, post) and not is_frozen,
        )

    return [shown(post) for post in posts]


def visible_one(viewer: Member, post: Post) -> VisiblePost:
    return visible_posts(viewer, access.thread_of(post.scene), [post])[0]


def cast_of(viewer: Member, thread: Thread) -> list[Character]:
    """Those whom the scene is limited to, less any that are hidden from the viewer."""
    everyone = InPlay.of(viewer.campaign).characters
    return [each for key, each in everyone.items() if key in thread.cast and each.sight(viewer)]
