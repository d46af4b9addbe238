"""One character's sheet under two games, compared."""

from collections.abc import Iterator
from typing import Any

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from campaigns.games import last_known_field
from characters.models import Approval, Character
from destino.editor.impact.cells import Cell, cells_of, holds, parts_of
from destino.editor.impact.notes import Note
from rules.defined import DefinedGame
from rules.inputs import Number
from rules.sheets import Field, Figure, Ratings, Sight, Track
from rules.sheets.states import SHEET_TYPE

LONGEST = 60  # characters of a value that is quoted


class SheetImpact:
    def __init__(self, character: Character, before: DefinedGame, after: DefinedGame) -> None:
        self.character, self.stored, self.games = character, character.values, (before, after)
        npc, options = character.is_npc, character.campaign.options
        self.old, self.new = (game.sheet(self.stored, options, npc=npc) for game in self.games)

    def notes(self) -> Iterator[Note]:
        yield from self._of_its_type()
        for key in dict.fromkeys([*self.new.fields, *self.old.fields]):
            if key != SHEET_TYPE:
                yield from self._of_field(key, self.old.fields.get(key), self.new.fields.get(key))
        yield from self._of_its_state()

    def _of_its_type(self) -> Iterator[Note]:
        npc, (before, after) = self.character.is_npc, self.games
        old, new = (game.sheets.values(self.stored, npc=npc).rules.names.sheet for game in self.games)
        if old.key == new.key:
            return
        if old.key in after.checked.sheets or not before.game.sheets:
            sentence = _("Its type of sheet becomes “%(new)s”, in place of “%(old)s”.")
        else:
            sentence = _("The type of sheet “%(old)s” is gone. It becomes “%(new)s”.")
        yield Note("sheet_type", SHEET_TYPE, sentence % {"old": old.name, "new": new.name})

    def _of_its_state(self) -> Iterator[Note]:
        if (emptied := self.new.emptied) and not self.old.out_as:
            yield Note(
                "taken_out", emptied.key, _("“%s” now puts this character out of any fight.") % emptied.label
            )
        elif (emptied := self.old.emptied) and not self.new.out_as:
            yield Note(
                "back_in",
                emptied.key,
                _("“%s” no longer keeps this character out of a fight.") % emptied.label,
            )
        if not self.character.is_npc and self.character.approval != Approval.APPROVED:
            known = {each.code for each in self.games[0].review(self.old)}
            for finding in self.games[1].review(self.new):
                if finding.code not in known:
                    yield Note("limit", finding.field, _("A limit for new characters: %s") % finding.message)

    def _of_field(self, key: str, old: Field | None, new: Field | None) -> Iterator[Note]:
        if old and new and isinstance(old, Figure) == isinstance(new, Figure):
            yield from _of_sight(old, new)
            yield from self._of_parts(old, new)
            yield from self._of_values(old, new)
            return
        if old:
            yield _retired(key, old.label, is_kept=key in self.stored and not isinstance(old, Figure))
        if new and key in self.stored and not isinstance(new, Figure):
            yield Note("returned", key, _("“%s” is back, with what it held.") % new.label)
            if earlier := last_known_field(self.character.campaign, key):
                yield from _of_sight(earlier, new)
            yield from (_misfit(key, cell) for cell in cells_of(new, self.new[key]).values() if not cell.fits)
        elif new and key in self.old.hidden:
            yield Note("returned", key, _("“%s” is shown again.") % new.label)
        elif isinstance(new, Ratings) and new.offered:
            yield _added(key, f"{new.label} · {', '.join(map(str, parts_of(new).values()))}")
        elif new:
            yield _added(key, new.label)

    def _of_parts(self, old: Field, new: Field) -> Iterator[Note]:
        before, after, stored = parts_of(old), parts_of(new), self.stored.get(new.key)
        for part, label in {**before, **after}.items():
            name = f"{new.label} · {label}"
            if part not in after and isinstance(new, Ratings) and part in self.new[new.key]:
                continue  # ranks take any trait, so whoever has one keeps it
            if part not in after:
                yield _retired(new.key, name, is_kept=holds(stored, part))
            elif part not in before and holds(stored, part):
                yield Note("returned", new.key, _("“%s” is back, with what it held.") % name)
            elif part not in before:
                yield _added(new.key, name)

    def _of_values(self, old: Field, new: Field) -> Iterator[Note]:
        key = new.key
        before, after = cells_of(old, self.old[key]), cells_of(new, self.new[key])
        for path, now in after.items():
            was = before.get(path)
            if was and was.value != now.value:
                yield _changed(key, was, now)
            elif not now.fits and (was is None or was.fits):
                yield _misfit(key, now)
        if isinstance(new, Track) and len(self.new[key]) > new.boxes and before != after:
            sentence = _("“%s” has marks past its last box. They stay until they are cleared.")
            yield Note("out_of_range", key, sentence % new.label)


def _added(key: str, name: object) -> Note:
    return Note("added", key, _("“%s” is added.") % name)


def _retired(key: str, name: object, *, is_kept: bool) -> Note:
    if is_kept:
        return Note(
            "retired", key, _("“%s” leaves the sheet. What it holds is kept, and comes back with it.") % name
        )
    return Note("retired", key, _("“%s” leaves the sheet.") % name)


def _changed(key: str, was: Cell, now: Cell) -> Note:
    words = {"name": now.label, "was": _short(was.shown), "now": _short(now.shown)}
    if now.has_lost(was.value):
        sentence = _("%(name)s: “%(was)s” is no longer a choice. It is kept, but the sheet shows “%(now)s”.")
        return Note("choice_gone", key, sentence % words)
    return Note("changed", key, _("%(name)s: %(was)s becomes %(now)s.") % words)


def _misfit(key: str, cell: Cell) -> Note:
    words: dict[str, Any] = {"name": cell.label, "value": _short(cell.shown)}
    if isinstance(cell.input, Number):
        words |= {"low": cell.input.low, "high": cell.input.high}
        sentence = _(
            "%(name)s: %(value)s is outside the range of %(low)d to %(high)d. It stays until it is changed."
        )
    else:
        sentence = _("%(name)s: “%(value)s” could no longer be typed there. It stays until it is changed.")
    return Note("out_of_range", key, sentence % words)


def _of_sight(old: Field, new: Field) -> Iterator[Note]:
    if new.sight != old.sight:
        words = {"name": new.label, "was": _readers(old.sight), "now": _readers(new.sight)}
        sentence = _("Who sees “%(name)s”: %(now)s. Until now: %(was)s.") % words
        yield Note("revealed" if new.sight < old.sight else "concealed", new.key, sentence)


def _readers(sight: Sight) -> str:
    return {
        Sight.FACE: _("everyone who sees the character"),
        Sight.SHEET: _("whoever can read the sheet"),
        Sight.OWNER: _("the character's player and the GM"),
        Sight.GM: _("only the GM"),
    }[sight]


def _short(text: str) -> str:
    return Truncator(text).chars(LONGEST) or "—"
