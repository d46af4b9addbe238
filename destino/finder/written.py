"""Aspects, and the stunts, Gifts and other entries of sheets."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from django.urls import reverse_lazy
from django.utils.text import format_lazy

from campaigns.models import Member
from characters.models import Character
from destino.finder.results import Result
from destino.finder.standing import standing
from destino.finder.things import page_url
from rules.sheets import Field
from rules.sheets.rows import List, Slots
from scenes.in_play import InPlay
from scenes.models import Aspect

SHEETS = 20


def aspects(member: Member) -> Iterator[Result]:
    """Those placed in play, then those on sheets."""
    in_play = InPlay.of(member.campaign)
    yield from (_placed(member, each) for each in in_play.aspects if member.is_gm or not each.is_secret)
    for character, field in _fields(member):
        for line in field.aspects(character.sheet[field.key]) if field.is_aspect else ():
            if text := line.text or (line.term and member.campaign.rules.term(line.term)):
                part = f"{field.key}-{line.part}" if isinstance(field, List | Slots) else field.key
                yield _on_sheet(member, character, part, text, line.ref(character.key, field.key))


def entries(member: Member) -> Iterator[Result]:
    """Not those that are rolled, which are among the actions."""
    for character, field in _fields(member):
        if isinstance(field, List) and not (field.is_aspect or field.move):
            first = field.columns[0]
            for row in character.sheet[field.key]:
                yield _on_sheet(member, character, f"{field.key}-{row['id']}", first.show(row[first.key]))


def _placed(member: Member, aspect: Aspect) -> Result:
    home = aspect.character or aspect.scene
    route, pk = (
        ("scene", aspect.scene.pk) if aspect.scene and aspect.scene.is_open else ("table", aspect.campaign_id)
    )
    url, detail = page_url(member, route, pk), home.name if home else ""
    found = Result(str(aspect), url, "sticky-note", detail=detail, secret=aspect.is_secret, aspect=aspect.key)
    if member.is_gm and not member.campaign.archived:
        return replace(found, url=reverse_lazy("change-aspect", args=[aspect.pk]), opens="dialog")
    return found


def _fields(member: Member) -> Iterator[tuple[Character, Field]]:
    seen = [each for each in InPlay.of(member.campaign).active.values() if each.sight(member)]
    for character in sorted(seen, key=partial(standing, member))[:SHEETS]:
        sight = character.sight(member)
        yield from ((character, field) for field in character.sheet.fields.values() if field.sight <= sight)


def _on_sheet(member: Member, character: Character, part: str, title: str, aspect: str = "") -> Result:
    url = format_lazy("{}#character-{}-{}", page_url(member, "sheet", character.pk), character.pk, part)
    return Result(
        title,
        url,
        detail=character.name,
        character=character,
        secret=character.hidden,
        on_sheet=True,
        aspect=aspect,
    )
