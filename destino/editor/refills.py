"""When a pool fills up again. The file says that in a reset, and the pool's own form asks it."""

from django.http import QueryDict
from django.utils.translation import gettext as _
from msgspec.structs import replace

from campaigns.controls import Control
from destino.editor.bases import is_overlay
from destino.editor.places import Placed, list_at
from destino.editor.references import fields_of
from destino.editor.wording import wording_of
from rules.definitions import fields as kinds
from rules.definitions.game import Game, Reset
from rules.inputs import Choice, within

NAME = "refill"


def refill_control(placed: Placed) -> Control | None:
    """In an overlay, for a pool or a track that has no more than one plain reset."""
    if not is_overlay(placed.game) or not isinstance(placed.part, kinds.Pool | kinds.Track):
        return None
    resets = [each for each in placed.game.resets if each.field == placed.part.key]
    if len(resets) > 1 or not all(map(_is_plain, resets)):
        return None
    is_pool = isinstance(placed.part, kinds.Pool)
    takes_hits = isinstance(placed.part, kinds.Track) and placed.part.hits == "any"
    usual = "session_start" if is_pool else "scene" if takes_hits else ""
    choice = Choice(
        NAME,
        _("It is refreshed") if is_pool else _("Its boxes are cleared"),
        hint=wording_of(Reset)["at"].hint,
        choices={"": _("Only by hand"), **wording_of(Reset)["at"].choices},
    )
    return Control(choice, resets[0].at if resets else usual if placed.is_new else "", f"edit-{NAME}")


def with_refill(opened: Placed, edited: Placed, sent: QueryDict) -> Placed:
    """The edited part, in a game with the reset that its form asks for."""
    if NAME not in sent or not (control := refill_control(opened)) or not edited.holder:
        return edited
    with within(NAME):
        moment = control.input.clean(sent[NAME])
    game, wanted = edited.game, (Reset(moment, edited.part.key),) if moment else ()
    if all(each in game.resets for each in wanted) and bool(wanted) == any(_of(game, opened.part.key)):
        return edited
    others = (each for each in game.resets if each not in _of(game, opened.part.key))
    game = replace(game, resets=(*others, *wanted))
    return Placed(edited.part, list_at(game, edited.holder.place), edited.index)


def without_stray_refills(game: Game, before: Game) -> Game:
    """In an overlay, a plain reset goes with its field, in whose form it was made."""
    gone = {each.key for each in fields_of(before)} - {each.key for each in fields_of(game)}
    kept = (each for each in game.resets if each.field not in gone or not _is_plain(each))
    return replace(game, resets=tuple(kept)) if is_overlay(game) else game


def _of(game: Game, key: str) -> list[Reset]:
    return [each for each in game.resets if each.field == key]


def _is_plain(reset: Reset) -> bool:
    return reset == Reset(reset.at, reset.field)
