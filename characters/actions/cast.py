"""Who is in the story, under what name, and in whose hands."""

import itertools
import re
from collections.abc import Callable, Iterator

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from campaigns.access import members_of, require_gm, require_player
from campaigns.models import Member, Picture
from campaigns.writing import action, writing_of
from characters import events
from characters.access import deleted_for, owned, playable, visible
from characters.actions.saved_rolls import copy_saved_rolls
from characters.actions.sheet import edit_sheet
from characters.events.common import record_about
from characters.models import Character, Kind
from characters.tokens import Colour, free_colours
from rules.inputs import Choice, Number, Text, as_mapping, check_not_overtaken, within
from rules.refusals import Invalid, NotFound, Refused
from rules.sheets import Pool
from rules.sheets.length import is_too_long, length_of, sheet_full

MAX_CHARACTERS = 2000
MAX_COPIED = 2_000_000  # characters of text, in all the copies of one request

NAME = Text("name", pgettext_lazy("of a person", "Name"), limit=100, required=True)
COLOUR = Choice("colour", _("Colour"), choices=dict(Colour.choices))
COPIES = Number("count", _("How many"), low=1, high=50, default=1)

_ON_JOINING_THE_PARTY: list[Callable[[Member, Character], None]] = []


def on_new_party_sheet(welcome: Callable[[Member, Character], None]) -> None:
    """For what a later app does with a new ship, base or crew of the party's, in the same action."""
    _ON_JOINING_THE_PARTY.append(welcome)


@action
def create_character(
    member: Member, name: str, kind: str = Kind.PC, hidden: bool = False, sheet: object = None
) -> Character:
    """A player's is their own, and a GM's has no player until it is handed to one. All run a party's ship."""
    require_player(member)
    if kind == Kind.NPC or hidden:
        require_gm(member)
    _make_room(member, 1)
    with within("name"):
        character = Character(campaign=member.campaign, name=NAME.clean(name), kind=kind, hidden=hidden)
    character.owner = None if member.is_gm else member
    if not character.is_npc:
        character.colour = next(_free_colours(member))
    # Stored now, so that a later change of the usual type, or of a starting amount, leaves this one alone.
    if types := member.campaign.rules.sheet_types(npc=character.is_npc):
        with within("sheet"):
            sheet = dict(as_mapping({} if sheet is None else sheet))
            with within(types.key):
                character.values = {types.key: types.clean(sheet.pop(types.key, types.default))}
    character.shared_with_all = character.has_shared_type and not (character.is_npc or hidden)
    character.values |= {
        key: field.store(character.sheet[key])
        for key, field in character.sheet.fields.items()
        if isinstance(field, Pool) and field.start <= field.ceiling  # or else once the sheet has room
    }
    character.forget_sheet()
    character.save()
    record_about(member, character, events.CREATED)
    if character.shared_with_all:
        for welcome in _ON_JOINING_THE_PARTY:
            welcome(member, character)
    if sheet is None:
        return character
    with within("sheet"):
        edit_sheet(member, character.pk, sheet)
    return playable(member, character.pk)


@action
def create_npcs(
    member: Member, name: str, count: int = 1, hidden: bool = False, sheet: object = None
) -> list[Character]:
    """No two under one label. A lone NPC may take the name of one that was deleted."""
    with within("name"):
        name = NAME.clean(name)
    namesakes = require_gm(member).campaign.characters.filter(name=name)
    if (namesakes if count > 1 else namesakes.filter(deleted=False)).exists():
        name = next(_numbered(member, name))
    first = create_character(member, name, Kind.NPC, hidden, sheet)
    return [first, *(clone(member, first.pk, count - 1) if count > 1 else [])]


@action
def clone(member: Member, character_id: int, count: int = 1) -> list[Character]:
    """Unharmed copies, each with a number of its own. Only an NPC's keep its colour, as they are a group."""
    original = visible(member, character_id)
    require_gm(member)
    _make_room(member, count)
    unharmed = original.sheet.unharmed()
    if is_too_long(original.sheet):
        raise sheet_full()
    if count > (most := MAX_COPIED // max(length_of(unharmed), 1)):
        sentence = _("This sheet is long. Copies that can be made of it at once: %d.") % most
        raise Refused(sentence, code="too_many", field="count")
    colours = itertools.repeat(original.colour) if original.is_npc else _free_colours(member)
    copies = Character.objects.bulk_create(
        Character(
            campaign=member.campaign,
            name=name,
            kind=original.kind,
            owner=original.owner if original.is_npc else None,  # so that one trooper makes a squad
            shared_with=[] if original.is_pc else original.shared_with,
            shared_with_all=original.shared_with_all and not original.is_pc,
            hidden=original.hidden,
            values=dict(unharmed),
            custom_fields=original.custom_fields,
            portrait_id=original.portrait_id,
            colour=next(colours),
        )
        for name in itertools.islice(_numbered(member, original.name), count)
    )
    copy_saved_rolls(member, original, copies)
    for copy in copies:
        record_about(member, copy, events.CREATED)
    return copies


@action
def rename(member: Member, character_id: int, name: object, seen: object = None) -> None:
    character = playable(member, character_id)
    before = character.name
    with within("name"):
        character.name = NAME.clean(name)
        check_not_overtaken(before, before if seen is None else seen, character.name)
    if character.name != before:
        character.save(update_fields=["name"])
        record_about(member, character, events.RENAMED, secret={"before": before, "after": character.name})


@action
def set_colour(member: Member, character_id: int, colour: object) -> None:
    character = playable(member, character_id)
    before = character.colour
    with within("colour"):
        character.colour = COLOUR.clean(colour)
    if character.colour != before:
        character.save(update_fields=["colour"])
        record_about(member, character, events.RECOLOURED, {"before": before, "after": character.colour})


@action
def set_portrait(member: Member, character_id: int, picture: Picture | None) -> None:
    character = playable(member, character_id)
    replaced = character.portrait_id
    if picture:
        picture.campaign = member.campaign
        picture.save()
    character.portrait = picture
    character.save(update_fields=["portrait"])
    member.campaign.pictures.filter(pk=replaced or 0, characters=None).only("pk").delete()
    record_about(member, character, events.PORTRAIT_CHANGED)


@action
def set_hidden(member: Member, character_id: int, hidden: bool) -> None:
    character = visible(member, character_id)
    if character.hidden == hidden:
        playable(member, character_id)
        return
    require_gm(member)
    character.hidden = hidden
    character.save(update_fields=["hidden"])
    if hidden:
        record_about(member, character, events.HIDDEN, {"lost_by": "everyone"})
    else:
        record_about(member, character, events.REVEALED)


@action
def hand_over(member: Member, character_id: int, owner_id: int | None) -> None:
    """An NPC takes the colour of its player's character, unless it has been given one of its own."""
    character = playable(member, character_id)
    if character.owner_id == owner_id:
        return
    require_gm(member)
    owner = members_of(member.campaign).filter(pk=owner_id or 0).first()
    if owner_id is not None and not (owner and owner.plays):
        raise Invalid(_("Choose one of this campaign's players."), field="owner")
    told = {"owner": owner and owner.key, "lost_by": character.owner and character.owner.key}
    follows = character.is_npc and character.colour in (Colour.SLATE, _side_colour(character))
    character.owner = owner
    character.save(update_fields=["owner"])
    record_about(member, character, events.HANDED, told)
    if follows and not writing_of(member).undoing:  # an undo has put the colour back already
        set_colour(member, character_id, _side_colour(character))


@action
def set_retired(member: Member, character_id: int, retired: bool) -> None:
    """A retired character leaves the table, and stays in the list with its sheet."""
    character = playable(member, character_id)
    if character.retired != retired:
        owned(member, character_id)
        character.retired = retired
        character.save(update_fields=["retired"])
        record_about(member, character, events.RETIRED if retired else events.RETURNED)


@action
def delete_character(member: Member, character_id: int) -> None:
    """Nothing is erased: its player and the GM can bring it back."""
    character = owned(member, character_id)
    character.deleted = True
    character.save(update_fields=["deleted"])
    record_about(member, character, events.DELETED)


@action
def restore(member: Member, character_id: int) -> Character:
    character = deleted_for(member).filter(pk=character_id).first()
    if character is None:
        raise NotFound
    _make_room(member, 1)
    character.deleted = False
    character.save(update_fields=["deleted"])
    record_about(member, character, events.RESTORED)
    return character


def _numbered(member: Member, name: str) -> Iterator[str]:
    """Labels for more of the same, past every number that the campaign has used, the deleted included."""
    stem = re.sub(r" [0-9]{1,6}$", "", name)[: NAME.limit - 8]
    names = set(member.campaign.characters.filter(name__startswith=stem).values_list("name", flat=True))
    numbers = (re.fullmatch(r" ([0-9]{1,6})", each.removeprefix(stem)) for each in names)
    last = max((int(number[1]) for number in numbers if number), default=1)
    return (label for number in itertools.count(last + 1) if (label := f"{stem} {number}") not in names)


def _free_colours(member: Member) -> Iterator[str]:
    in_play = member.campaign.characters.filter(kind=Kind.PC, deleted=False, retired=False)
    return free_colours(in_play.values_list("colour", flat=True))


def _side_colour(npc: Character) -> str:
    if not (npc.owner_id and npc.has_player):
        return Colour.SLATE.value
    leaders = npc.campaign.characters.filter(owner=npc.owner, kind=Kind.PC, deleted=False, retired=False)
    return leaders.order_by("pk").values_list("colour", flat=True).first() or Colour.SLATE.value


def _make_room(member: Member, count: int) -> None:
    if member.campaign.characters.filter(deleted=False).count() + count > MAX_CHARACTERS:
        raise Refused(_("A campaign holds %d characters at most.") % MAX_CHARACTERS, code="too_many")
