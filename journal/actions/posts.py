from collections.abc import Sequence
from dataclasses import dataclass

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from campaigns.access import members_of, require_player
from campaigns.models import Member
from campaigns.writing import action, record
from characters.access import playable
from characters.models import Character
from characters.voices import require_still_hidden
from journal import access, citations, events, markdown, tracks
from journal.actions.bookmarks import following
from journal.inputs import TEXT
from journal.mentions import mentioned
from journal.models import Post, Room, Thread
from rules.inputs import Choice, Numbers, check_not_overtaken, within
from rules.refusals import Forbidden, Invalid, Refused
from scenes.models import Scene

ROOM = Choice("room", _("Room"), choices=dict(Room.choices), default=Room.STORY)
CITES = Numbers("cites", _("Cite a roll"), low=1, high=2**31, limit=20)


@dataclass(frozen=True)
class _Words:
    """Rendered before the campaign is locked, so that nobody else waits for it."""

    text: str
    html: str

    @classmethod
    def of(cls, typed: str) -> "_Words":
        with within("text"):
            text = TEXT.clean(typed)
        return cls(text, markdown.render(text))


def write_post(
    member: Member,
    scene_id: int,
    text: str,
    *,
    room: str = Room.STORY,
    character: int | None = None,
    whisper_to: Sequence[int] = (),
    cites: Sequence[int] = (),
    with_tracks: bool = False,
    veiled: bool = False,
) -> Post:
    """With no character, a GM narrates the story. Out of character, everyone speaks as themselves.

    `veiled` says that it was written while the character was hidden.
    """
    return _write_post(
        member,
        scene_id,
        _Words.of(text),
        room,
        character,
        whisper_to,
        cites,
        with_tracks=with_tracks,
        veiled=veiled,
    )


def edit_post(member: Member, post_id: int, text: str, seen: str | None = None) -> Post:
    """Only the words change. Its rolls and tracks stay as they were posted."""
    return _edit_post(member, post_id, _Words.of(text), seen)


@action
def _write_post(
    member: Member,
    scene_id: int,
    words: _Words,
    room: str,
    character: int | None,
    whisper_to: Sequence[int],
    cites: Sequence[int],
    *,
    with_tracks: bool,
    veiled: bool,
) -> Post:
    scene = access.readable(member, scene_id)
    with within("room"):
        room = ROOM.clean(room)
    speaker = _speaker(member, access.thread_of(scene), room, character)
    post = Post(campaign=member.campaign, scene=scene, room=room, author=member, character=speaker)
    post.narrated = room == Room.STORY and speaker is None
    with within("whisper_to"):
        post.whisper_to = _listeners(member, scene, speaker, whisper_to)
    with within("cites"):
        post.cites = citations.checked(member, CITES.clean(list(cites)))
    _word(post, member, words)
    if speaker:
        if veiled and not post.whisper_to:
            require_still_hidden(speaker)
        post.veiled = speaker.hidden
        post.tracks = tracks.snapshot(speaker) if with_tracks else {}
    post.number = record(member, events.POSTED, post.key).number
    post.save()
    return post


@action
def _edit_post(member: Member, post_id: int, words: _Words, seen: str | None) -> Post:
    post = access.changeable(member, post_id)
    if seen is not None:
        with within("text"):
            check_not_overtaken(post.text, seen, words.text)
    if words.text != post.text:
        post.edited_at = timezone.now()
        post.versions.create(text=post.text, editor=member, replaced_at=post.edited_at, secret=post.is_secret)
        _word(post, member, words)
        with following(post):
            post.save()
        record(member, events.POST_EDITED, post.key)
    return post


def _word(post: Post, writer: Member, words: _Words) -> None:
    post.text, post.html, post.mentions = words.text, words.html, mentioned(writer, words.text)


def _speaker(member: Member, thread: Thread, room: str, character_id: int | None) -> Character | None:
    if room == Room.OOC:
        if character_id is not None:
            raise Invalid(_("Out of character, you speak as yourself."), field="character")
        return None
    require_player(member)
    if character_id is None and not member.is_gm:
        raise Forbidden(_("Only a GM narrates. Post as one of your characters."), code="gm_only")
    speaker = None if character_id is None else playable(member, character_id)
    access.refuse_if_locked(member, thread, room)
    if speaker and not access.may_speak(member, thread, speaker):
        raise Refused(_("The GM has limited this scene to other characters."), code="not_in_scene")
    return speaker


def _listeners(member: Member, scene: Scene, speaker: Character | None, ids: Sequence[int]) -> list[str]:
    chosen = [each for each in members_of(member.campaign) if each.pk in ids] if ids else []
    if len(chosen) != len(set(ids)):
        raise Invalid(_("A whisper can go only to members of this campaign."))
    for each in chosen:
        if not access.may_read(each, scene) or (speaker and not speaker.sight(each)):
            sentence = _("%s would not see this whisper: the scene or the speaker is hidden from them.")
            raise Refused(sentence % each.name, code="cannot_hear")
    return [each.key for each in chosen]
