"""The GM's moves, and the moves and rolls of the characters whom a member runs."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

from django.urls import reverse_lazy
from django.utils.functional import SimpleLazyObject

from campaigns.models import Member
from characters.models import Character
from destino.finder.matching import Sought
from destino.finder.results import Opens, Result
from destino.finder.standing import standing
from rules.play import Actor, Move, Table
from rules.refusals import Words
from rules.sheets import Sight
from rules.sheets.ratings import Ratings
from scenes.actions.exchanges import open_moves
from scenes.in_play import InPlay

MOVERS = 8
FEATURED = 3


def moves(member: Member, sought: Sought) -> Iterator[Result]:
    if not member.plays:
        return
    in_play = InPlay.of(member.campaign)
    table = in_play.table(member)
    for move in open_moves(member, table, None) if member.is_gm else []:
        url = reverse_lazy("gm-move", args=[member.campaign_id, move.key])
        yield Result(move.label, url, "wand-sparkles", "dialog")
    for character in _likeliest(member, in_play, sought):
        yield from _of_character(member, table, character)


def _likeliest(member: Member, in_play: InPlay, sought: Sought) -> list[Character]:
    """Those who were named, and then those who matter most."""
    run = [each for each in in_play.active.values() if each.sight(member) >= Sight.OWNER]
    return sorted(run, key=lambda each: (-sought.letters_in(each.name), standing(member, each)))[:MOVERS]


def _of_character(member: Member, table: Table, character: Character) -> Iterator[Result]:
    """Its best rolls, its moves, and then its other rolls."""
    actor = table[character.key]
    offered = open_moves(member, table, actor)
    place = standing(member, character)
    rolls = _rolls(member, character, {move.key for move in offered}, place)
    yield from islice(rolls, FEATURED)
    for move in offered:
        opens = SimpleLazyObject(partial(_opens, move, table, actor))
        yield replace(_result(character, move.label, move.key), opens=opens, rank=(False, *place))
    yield from rolls


def _opens(move: type[Move], table: Table, actor: Actor) -> Opens:
    return "dialog" if move.asks(table, actor) else "nothing"


def _rolls(
    member: Member, character: Character, offered: set[str], place: tuple[bool, ...]
) -> Iterator[Result]:
    """The better ones rank first, and any with no rating below everyone else's."""
    sheet = character.sheet
    for key, value in sheet.seen(character.sight(member)).items():
        field = sheet.fields[key]
        if field.move not in offered:
            continue
        with_unrated = dict.fromkeys(field.offered, 0) | value if isinstance(field, Ratings) else value
        for trait in field.traits(with_unrated):
            roll = _result(
                character, f"{trait.label} {trait.worth}", field.move, **{field.move_input: trait.key}
            )
            rating = int(digits[1]) if (digits := re.match(r"\+?([0-9]+)", trait.worth)) else 0
            yield replace(roll, rank=(not rating, *place, -rating))


def _result(character: Character, label: Words, move: str, **query: str) -> Result:
    url = reverse_lazy("move", args=[character.pk, move], query=query)
    return Result(f"{character.name}: {label}", url, opens="dialog", character=character)
