"""Who is in the campaign, under what name, and in whose hands."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from django.db.models import Q
from django.utils.translation import gettext as _

from campaigns.beats import Beat
from campaigns.changes import Changes
from campaigns.events import members
from campaigns.kinds import Data, InChronicle, Projection, register
from campaigns.log import Entry, Reading, Withdrawn
from campaigns.models import Event, Member
from campaigns.revisions import changed_since
from characters import actions
from characters.events.common import about_character, payload_about, plainly, subjects
from characters.events.undoing import is_set_again, same_subject, subject_of
from characters.models import Character
from characters.tokens import Colour
from core.shapes import exactly, key_of, one_of
from rules.refusals import Invalid
from rules.sheets import Sight

# Every line about a character has its name and token of today, and is told only to those who see it today.
WHO_IT_IS = Changes.LAYOUT | Changes.PAST

_plain = partial(
    register, description="`character`", payload=payload_about(), project=plainly, changes=Changes.LAYOUT
)

PORTRAIT_CHANGED = _plain(
    "character.portrait_changed",
    why_no_line="The picture shows it",
    why_no_undo="The old one is not kept",
    changes=WHO_IT_IS,
)


def undeleted_subject(member: Member, event: Event) -> Character:
    character = subject_of(member, event)
    if character.deleted:
        raise changed_since(character, same_subject(event, DELETED))
    return character


def _delete(member: Member, event: Event) -> None:
    if not (character := subject_of(member, event)).deleted:
        actions.delete_character(member, character.pk)


def _restore(member: Member, event: Event) -> None:
    if (character := subject_of(member, event)).deleted and not is_set_again(event, DELETED):
        actions.restore(member, character.pk)


def _comes_or_goes(event: Event, reading: Reading) -> Changes:
    """Its portrait comes and goes with it, on its earlier lines too."""
    return WHO_IT_IS if reading.load(subjects)[event.subject].portrait_id else Changes.LAYOUT


CREATED = _plain("character.created", template="log/character.html#created", in_log=False, reverse=_delete)
DELETED = _plain(
    "character.deleted",
    template="log/character.html#deleted",
    in_log=False,
    reverse=_restore,
    changes=_comes_or_goes,
)
RESTORED = _plain(
    "character.restored",
    template="log/character.html#returned",
    in_log=False,
    reverse=_delete,
    changes=_comes_or_goes,
)


def _retire_back(member: Member, event: Event) -> None:
    character = undeleted_subject(member, event)
    if not is_set_again(event, RETIRED, RETURNED):
        actions.set_retired(member, character.pk, event.kind == RETURNED.key)


def _leaves_the_story(entry: Entry, member: Member, reading: Reading) -> Iterator[Beat]:
    yield Beat.of(entry, "retired", entry.data["character"]["name"], _("leaves the story"), icon="door-open")


RETIRED = _plain(
    "character.retired",
    template="log/character.html#retired",
    reverse=_retire_back,
    chronicle=InChronicle(_leaves_the_story),
)
RETURNED = _plain("character.returned", template="log/character.html#returned", reverse=_retire_back)


def _or_only_its_id(project: Projection, event: Event, member: Member, reading: Reading) -> Data | None:
    """Whoever has just lost sight of a character must be told to take it off their screen."""
    data = project(event, member, reading)
    if data is None and event.public.get("lost_by") in ("everyone", member.key):
        return Withdrawn(character={"id": reading.load(subjects)[event.subject].pk})
    return data


def _unless_with_a_scene(entry: Entry, member: Member, reading: Reading) -> Entry | None:
    """A scene that opens on a crowd is one line, not one for each of them."""
    return None if reading.at_table and entry.event.group != entry.event.number else entry


def _veil_back(member: Member, event: Event) -> None:
    character = undeleted_subject(member, event)
    if not is_set_again(event, HIDDEN, REVEALED):
        actions.set_hidden(member, character.pk, event.kind == REVEALED.key)


REVEALED = _plain(
    "character.revealed",
    template="log/character.html#revealed",
    as_line=_unless_with_a_scene,
    reverse=_veil_back,
    changes=WHO_IT_IS,
)
HIDDEN = register(
    "character.hidden",
    description="`character`. Those who lose sight of it get only its `id`",
    payload=payload_about(),
    project=partial(_or_only_its_id, plainly),
    template="log/character.html#hidden",
    in_log=False,
    reverse=_veil_back,
    changes=WHO_IT_IS,
)


def _rename_back(member: Member, event: Event) -> None:
    character = undeleted_subject(member, event)
    if character.name != event.secret["after"]:
        raise changed_since(character, same_subject(event, RENAMED))
    if not is_set_again(event, RENAMED):
        actions.rename(member, character.pk, event.secret["before"])


RENAMED = register(
    "character.renamed",
    description="`character`. For its player and GMs, `before` and `after`",
    payload=payload_about(secret=exactly({"before": str, "after": str})),
    project=plainly,
    template="log/character.html#renamed",
    in_log=False,
    reverse=_rename_back,
    personal=True,
    changes=WHO_IT_IS,
)


@about_character
def _recoloured(event: Event, character: Character, sight: Sight) -> Data:
    return {"before": event.public["before"], "after": event.public["after"]}


def _in_words(entry: Entry, member: Member, reading: Reading) -> Entry:
    words = {key: str(Colour(entry.data[key]).label) for key in ("before", "after")}
    return replace(entry, data=entry.data | words)


def _colour_back(member: Member, event: Event) -> None:
    character = undeleted_subject(member, event)
    if character.colour != event.public["after"]:
        raise changed_since(character, same_subject(event, RECOLOURED))
    if not is_set_again(event, RECOLOURED):
        actions.set_colour(member, character.pk, event.public["before"])


RECOLOURED = register(
    "character.recoloured",
    description="`character`, and its colour `before` and `after`",
    payload=payload_about(dict.fromkeys(["before", "after"], one_of(Colour.values))),
    project=_recoloured,
    template="log/character.html#recoloured",
    in_log=False,
    as_line=_in_words,
    reverse=_colour_back,
    personal=True,
    changes=WHO_IT_IS,
)


def _handed(event: Event, member: Member, reading: Reading) -> Data | None:
    if (data := plainly(event, member, reading)) is None:
        return None
    owner = reading.load(members).get(event.public["owner"])
    return data | {"owner": owner and {"id": owner.pk, "name": owner.name}}


def _hand_back(member: Member, event: Event) -> None:
    character = undeleted_subject(member, event)
    previous = member.campaign.members.filter(key=event.public["lost_by"] or "").first()
    if (character.owner and character.owner.key) not in (event.public["lost_by"], event.public["owner"]):
        raise changed_since(character, same_subject(event, HANDED))
    if is_set_again(event, HANDED):
        return
    try:
        actions.hand_over(member, character.pk, previous.pk if previous else None)
    except Invalid as error:  # they no longer play
        raise changed_since(character, Q(subject=event.public["lost_by"])) from error


HANDED = register(
    "character.handed",
    description="`character`, `owner` (a member or null). Whoever loses sight of it gets only its `id`",
    payload=payload_about(dict.fromkeys(["owner", "lost_by"], key_of(Member) | None)),
    project=partial(_or_only_its_id, _handed),
    template="log/character.html#handed",
    in_log=False,
    reverse=_hand_back,
    changes=WHO_IT_IS,
)
