"""Where each entry of a newcomer goes in one campaign. The preview shows a plan, and importing saves it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from django.utils.translation import gettext as _

from campaigns.games import has_own_game
from campaigns.models import Member, Picture, new_key
from characters.actions.cast import NAME
from characters.actions.custom_fields import MAX_FIELDS, Spec
from characters.importers.files import unreadable
from characters.importers.fitting import (
    boxes_in_words,
    fit,
    home_of,
    is_key,
    keeps_boxes,
    takes,
    takes_several,
)
from characters.importers.homes import Homes
from characters.importers.matching import BOXES, Matcher
from characters.importers.newcomers import Entry, Newcomer, name_of_game
from characters.importers.portraits import Portraits
from characters.importers.wording import in_words, storable
from rules.defined import DefinedGame
from rules.inputs import clean_all
from rules.refusals import Invalid
from rules.sheets import Field, Pool, Ratings, Sheet, Sight, Track, custom_field, custom_inputs
from rules.sheets.custom import KINDS, MAX_BOXES, NOTES, NOTES_LIMIT
from rules.sheets.length import is_too_long
from rules.sheets.sheet import LAST_TURN, turn_to_write
from rules.sheets.states import SHEET_TYPE
from rules.system import System

OWN_FIELD = "+"  # a place that is no field's key
NOTES_BY_KEY = {notes.key: notes for notes in NOTES}


@dataclass(frozen=True)
class Corrections:
    """What the user changed in the preview."""

    name: str | None = None
    is_npc: bool | None = None
    places: Mapping[int, str] = field(default_factory=dict)  # by the entry's number


@dataclass(frozen=True)
class Placement:
    number: int
    label: str
    words: str
    place: str
    suggested: str
    places: dict[str, str]  # where else it could go, by key
    warning: str = ""


class Plan:
    """Nothing is dropped: what a field will not take is written into notes that are no less secret."""

    def __init__(
        self,
        member: Member,
        newcomer: Newcomer,
        corrections: Corrections | None = None,
        portraits: Portraits | None = None,
    ) -> None:
        corrections = corrections or Corrections()
        self.campaign = member.campaign
        self.sight = Sight.GM if member.is_gm else Sight.OWNER
        wants_npc = newcomer.is_npc if corrections.is_npc is None else corrections.is_npc
        self.is_npc = wants_npc and member.is_gm
        self.hidden = newcomer.hidden and member.is_gm
        self._is_at_home = (newcomer.system, newcomer.game) == (
            self.campaign.system,
            name_of_game(self.campaign),
        )
        self.values: dict[str, Any] = {}
        self.custom_fields: list[Spec] = []
        self.remarks = list(newcomer.remarks)
        self._kept: dict[str, list[str]] = {key: [] for key in NOTES_BY_KEY}

        if (newcomer.system or has_own_game(self.campaign)) and not self._is_at_home:
            self.remarks.append(_("This sheet was made for another game. Check its numbers."))
        if (wants_npc, newcomer.hidden) != (self.is_npc, self.hidden):
            self.remarks.append(_("Only a GM has NPCs and hidden characters, so this one becomes your own."))
        typed = newcomer.name if corrections.name is None else corrections.name
        self.typed_name = storable(typed).strip() or _("Unnamed")
        if not storable(typed).strip():
            self.remarks.append(_("The sheet has no name, so it is called “%s”.") % self.typed_name)
        self.name = self._name(self.typed_name)
        self.portrait = self._portrait(newcomer.portrait, portraits or Portraits())
        blank, rules = self._sheet(), self.campaign.rules
        self._homes = Homes(rules, blank, self.sight, npc=self.is_npc)
        numbered = Matcher(self._homes, blank).numbered(newcomer)
        entries = sorted(numbered, key=lambda pair: _turn(pair[1], blank, rules))
        placed = [self._place(number, entry, corrections.places.get(number)) for number, entry in entries]
        self.placements = sorted(filter(None, placed), key=lambda placement: placement.number)
        self._write_notes()
        if is_too_long(self._sheet(self.custom_fields)):
            raise _too_much_text()

    @property
    def warnings(self) -> list[str]:
        return list(dict.fromkeys(self.remarks + [each.warning for each in self.placements if each.warning]))

    def _sheet(self, custom: Sequence[Spec] = ()) -> Sheet:
        """The system's fields, as the values so far lay them out."""
        return self.campaign.rules.sheet(self.values, self.campaign.options, npc=self.is_npc, custom=custom)

    def _name(self, name: str) -> str:
        if len(name) > NAME.limit:
            self._kept["notes"].append(f"{NAME.label}: {name}")
            self.remarks.append(_("The name is too long, and is kept whole in the notes."))
        return NAME.clean(name[: NAME.limit])

    def _portrait(self, content: bytes, portraits: Portraits) -> Picture | None:
        found = portraits.read(content) if content else None
        if isinstance(found, str):
            self.remarks.append(_("The portrait is left out. %s") % found)
            return None
        return found

    def _place(self, number: int, entry: Entry, chosen: str | None) -> Placement | None:
        sheet, words = self._sheet(), _words(entry)
        home = home_of(entry, sheet.fields)
        if not entry.is_extra and (not words or _is_usual(entry, sheet)):
            return None
        label = storable(entry.label)
        notes = next(each for each in NOTES if each.sight >= entry.sight)
        places = self._places(sheet, entry)
        suggested = self._suggestion(entry, home, places)
        place = chosen if chosen in places else suggested or notes.key

        warning, names = "", {"entry": _excerpt(label), "notes": notes.label}
        if place in NOTES_BY_KEY:
            self._keep(place, "" if place == entry.key else label, words)
            if not suggested and place == notes.key:
                is_gms = home and takes(home, entry) and home.set_by > self.sight
                sentence = (
                    _("“%(entry)s” is for the GM to set, and is kept in “%(notes)s”.")
                    if is_gms
                    else _("“%(entry)s” has no place on this sheet, and is kept in “%(notes)s”.")
                )
                warning = sentence % names
        elif (rest := self._fill(sheet, place, entry)) is not None:
            self._keep(notes.key, label, rest)
            sentence = _("“%(entry)s”: what does not fit is kept in “%(notes)s”: %(rest)s")
            warning = sentence % (names | {"rest": _excerpt(rest)})
        elif place == suggested == OWN_FIELD and not entry.is_extra:
            warning = _("“%(entry)s” has no place on this sheet, and becomes an extra field.") % names
        return Placement(
            number, _excerpt(label), _excerpt(words), place, suggested or notes.key, places, warning
        )

    def _suggestion(self, entry: Entry, home: Field | None, places: Mapping[str, str]) -> str:
        is_free = home and (home.key not in self.values or takes_several(home) or not entry.or_extra)
        if (
            home
            and is_free
            and home.key in places
            and entry.sight <= max(home.sight, Sight.SHEET)
            and not entry.is_extra
        ):
            return home.key
        return OWN_FIELD if (entry.is_extra or entry.or_extra) and OWN_FIELD in places else ""

    def _places(self, sheet: Sheet, entry: Entry) -> dict[str, str]:
        fields = [
            each
            for each in sheet.fields.values()
            if each.key not in NOTES_BY_KEY
            and takes(each, entry)
            and max(each.sight, each.set_by) <= self.sight
        ]
        # The GM's notes stay the GM's, whoever brings the file.
        notes = [each for each in NOTES if each.sight <= max(self.sight, entry.sight)]
        own = {OWN_FIELD: _("An extra field")} if entry.kind in KINDS else {}
        return _labels(fields) | own | _labels(notes)

    def _fill(self, sheet: Sheet, place: str, entry: Entry) -> str | None:
        """Gives, in words, whatever would not go in."""
        try:
            target = self._own_field(entry) if place == OWN_FIELD else sheet.fields[place]
        except Invalid:
            return _words(entry)
        if target.key in self.values and not takes_several(target):
            return _words(entry)
        if isinstance(target, Track):
            return self._mark(self._resized(target, entry), entry)
        before = target.load(self.values.get(target.key))
        value, rest = fit(target, before, entry)
        self.values[target.key] = target.store(value)
        if isinstance(target, Ratings) and target.offered:
            self._mention_own(target, [each for each in value if each not in [*before, *target.offered]])
        if isinstance(target, Pool) and rest is None and entry.size not in (None, target.maximum):
            return _("its maximum in the file was %s") % entry.size
        return _rest_in_words(rest, entry)

    def _mark(self, track: Track, entry: Entry) -> str | None:
        marks = entry.value
        if isinstance(marks, list) and track.key in self._homes.fields and (entry.source or entry.or_extra):
            marks = marks[: track.boxes]
        value, rest = fit(track, track.load(None), replace(entry, value=marks))
        self.values[track.key] = track.store(value)
        is_cut = marks is not entry.value and any(entry.value[track.boxes :])
        # Where a GM has reshaped the sheet, it is no news that a clear track had other boxes.
        is_news = entry.or_extra and (any(entry.value) or not self._homes.fields)
        if is_news and (is_cut or not keeps_boxes(track, entry)):
            return _("its boxes in the file were %s") % _words(entry)
        return _rest_in_words(entry.value if is_cut else rest, entry)

    def _mention_own(self, ratings: Ratings, traits: list[str]) -> None:
        if traits and not self._is_at_home:
            sentence = _("Not on the campaign's list, and kept as the character's own: %s.")
            self.remarks.append(sentence % _excerpt(", ".join(map(ratings.vocabulary.label, traits))))

    def _resized(self, track: Track, entry: Entry) -> Track:
        """To the file's length, where a game lets one character's track differ from the rule."""
        size = entry.size or max(len(entry.value) if entry.or_extra else 0, track.boxes)
        if not track.sized_by or size == track.boxes or not 0 < size <= MAX_BOXES:
            return track
        self.values[track.sized_by] = self._sheet().fields[track.sized_by].store(size)
        sentence = _(
            "“%(track)s” has as many boxes as in the file, %(size)d. The rules would give %(usual)d."
        )
        self.remarks.append(sentence % {"track": track.label, "size": size, "usual": track.boxes})
        return replace(track, boxes=size)

    def _own_field(self, entry: Entry) -> Field:
        if len(self.custom_fields) >= MAX_FIELDS:
            raise Invalid(_("This is too many. The most it can hold: %d.") % MAX_FIELDS)
        size = entry.size
        if entry.kind == "track" and not size and isinstance(entry.value, list):
            size = len(entry.value) or 1
        given = {"label": entry.label, "kind": entry.kind, "size": size, "sight": entry.sight.name.lower()}
        keeps_key = entry.key.startswith("extra_") and is_key(entry.key.removeprefix("extra_"))
        is_free = entry.key not in self.values and entry.key not in self._sheet().fields
        key = entry.key if keeps_key and is_free else f"extra_{new_key()}"
        spec = {"key": key, **clean_all(custom_inputs(Sight.GM), given)}
        own = custom_field(spec)
        self.custom_fields.append(spec)
        return own

    def _keep(self, key: str, label: str, words: str) -> None:
        if label:
            self._kept[key].append(f"{label}:\n{words}" if "\n" in words else f"{label}: {words}")
        else:
            self._kept[key].insert(0, words)

    def _write_notes(self) -> None:
        """What is too long for one kind of notes runs on into extra fields."""
        for key, notes in NOTES_BY_KEY.items():
            text = "\n\n".join(self._kept[key])
            first, *more = [text[at : at + NOTES_LIMIT] for at in range(0, len(text), NOTES_LIMIT)] or [""]
            if len(self.custom_fields) + len(more) > MAX_FIELDS:
                raise _too_much_text()
            self.values[key] = notes.patch("", first)
            sequel = Entry(label="", kind="text", value="", sight=notes.sight)
            for page, words in enumerate(more, start=2):
                own = self._own_field(replace(sequel, label=f"{notes.label} ({page})"))
                self.values[own.key] = own.patch("", words)
            if more:
                self.remarks.append(_("“%s” is too long, and runs on in extra fields.") % notes.label)


def _too_much_text() -> Invalid:
    return unreadable(_("That file holds more text than a sheet can."), "too_many")


def _rest_in_words(rest: Any, entry: Entry) -> str | None:
    if not (entry.source and rest == entry.value):
        return in_words(rest, entry.origin) or None
    is_boxes = entry.source.kind in (Track.kind, BOXES)
    return _("its boxes in the file were %s") % _words(entry) if is_boxes else _words(entry)


def _words(entry: Entry) -> str:
    entry = entry.source or entry
    is_foreign_track = entry.kind == "track" and entry.or_extra
    return storable(boxes_in_words(entry)) if is_foreign_track else in_words(entry.value, entry.origin)


def _turn(entry: Entry, blank: Sheet, rules: System) -> tuple[bool, int]:
    """A field is filled after those that lay it out."""
    if isinstance(rules, DefinedGame):
        if entry.key == SHEET_TYPE:
            return False, -1
        if entry.key not in rules.checked.base.keys("field"):
            return entry.is_extra, LAST_TURN + _sources_of(entry.key, rules)
    return False, LAST_TURN if entry.is_extra else turn_to_write(entry.kind, blank.fields.get(entry.key))


def _sources_of(key: str, rules: DefinedGame) -> int:
    return max(len(sheet.sources.get(key, [key])) for sheet in rules.checked.sheets.values())


def _is_usual(entry: Entry, sheet: Sheet) -> bool:
    """A state that is as it would be anyway says nothing, whether or not this sheet has it."""
    home = sheet.fields.get(entry.key) or entry.origin
    return entry.kind == "state" and home is not None and entry.value == home.load(None)


def _labels(fields: Iterable[Field]) -> dict[str, str]:
    return {each.key: str(each.label) for each in fields}


def _excerpt(words: str) -> str:
    return words if len(words) <= 300 else f"{words[:300]}…"
