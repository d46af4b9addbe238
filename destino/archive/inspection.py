"""Checks each row of an archive, against its shape and against the rows before it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from datetime import datetime
from typing import Any

import msgspec
from django.db import models
from django.utils.translation import gettext as _

from campaigns.games import has_own_game
from campaigns.models import Campaign, Definition, Event, GameDraft, Member
from characters.events import SIGHT
from characters.models import Character
from core.shapes import Key, at_least, exactly
from counters.events import MARK
from counters.models import Counter, Preset
from destino.archive import columns
from destino.archive.definitions import Definitions
from destino.archive.payloads import Payloads
from destino.archive.shapes import BadRow, decoded, of_inputs
from destino.archive.sheets import Sheets
from destino.archive.tables import Table
from journal.models import Post
from rules.counters.shapes import sides_of
from rules.definitions.game import BLANK, FORMAT, Game
from rules.refusals import Invalid
from rules.revisions import difference
from rules.sheets import List, Pool
from rules.starters import STARTERS
from rules.systems import GAMES

Row = dict[str, Any]

YEARS = range(1971, 9000)  # any time zone can be applied to these
TRACKS = exactly({"signature": str, "gauges": dict[str, Any]})
GAUGE = exactly({"value": Any, "maximum": int | None}, total=False)
ORDER = at_least({"order": list[str]})
BEFORE_THE_GAME = (Campaign, Member, Definition)


class Inspection:
    campaign: Campaign
    sheets: Sheets
    payloads: Payloads
    _definitions: Definitions

    def __init__(self) -> None:
        self.ids: dict[type[models.Model], dict[Any, int]] = defaultdict(dict)  # by key or number
        self._last_event = 0

    def begin(self, campaign: Campaign) -> None:
        """Once its definitions are in."""
        if campaign.definition_key or self.ids[Definition]:
            self.id_of(Definition, campaign.definition_key)
        self.campaign, self.sheets, self.payloads = campaign, Sheets(campaign), Payloads(campaign)
        if self.ids[Definition]:
            self.sheets.learn_built_in(campaign)
            self.sheets.known |= self._definitions.shapes()

    def reader(self, table: Table) -> Callable[[bytes], Row]:
        """Turns a line into the values that its model takes, or raises ValueError or a Refusal."""
        shape = exactly(columns.shapes_of(table, None if table.model in BEFORE_THE_GAME else self.campaign))
        times = [column for column, field in table.fields.items() if isinstance(field, models.DateTimeField)]
        checks: dict[type[models.Model], Callable[[Row], object]] = {
            Campaign: self._check_campaign,
            Definition: self._check_definition,
            GameDraft: lambda row: self._definitions.checked(row["text"], {}),
            Counter: _check_counter,
            Preset: _check_preset,
            Post: self._check_tracks,
            Event: self._check_event,
        }
        check, defaults = checks.get(table.model), table.defaults

        def read(line: bytes) -> Row:
            row: Row = decoded(line)
            if defaults or not isinstance(row, dict):
                row = {**defaults, **self._convert(row, Row)}
            typed = self._convert(row, shape)
            for column in times:
                row[column] = _in_range(getattr(typed, column))
            if check:
                check(row)
            for column, model in table.references.items():
                handle = row.pop(column)
                row[f"{column}_id"] = None if handle is None else self.id_of(model, handle)
            return row

        return read

    def id_of(self, model: type[models.Model], handle: object) -> int:
        if handle not in self.ids[model]:
            sentence = _("It names something that the archive does not hold: %s.")
            raise BadRow(sentence % f"{model._meta.model_name} {str(handle)[:40]}")
        return self.ids[model][handle]

    def check_sheet(self, character: Character) -> None:
        """Once all the characters are in, since a sheet can name any of them."""
        for spec in character.custom_fields:
            self.sheets.learn(spec)
        known = self.sheets.known
        for key, value in character.values.items():
            if key in known and value is not None:
                self._convert(value, known[key].stored, key)
            elif key not in known and has_own_game(self.campaign) and not key.startswith("extra_"):
                # A later definition could give the key to a field of any kind.
                raise BadRow(_("None of the game’s definitions has a field “%s”.") % key[:40])

    def _convert(self, value: object, shape: Any, name: str = "") -> Any:
        try:
            return msgspec.convert(value, shape, dec_hook=self._key)
        except msgspec.ValidationError as error:
            raise BadRow(f"{name}: {error}" if name else error) from error

    def _key(self, kind: type[Key], value: object) -> Key:
        self.id_of(kind.model, value)
        return kind(value)

    def _check_campaign(self, row: Row) -> None:
        if not (system := GAMES.get(row["system"])):
            sentence = _("That campaign is for a game that this server does not have: “%s”.")
            raise Invalid(sentence % row["system"], code="unknown_system", field="file")
        _require(bool(row["definition_key"]) or row["system"] not in STARTERS)
        self._definitions = Definitions(row["system"])
        options = of_inputs(system.option_inputs(system.options({})))
        self._convert(row["chosen_options"], exactly(options, total=False), "chosen_options")

    def _check_definition(self, row: Row) -> None:
        game = self._definitions.learn(row["text"], unplayed=row["unplayed"])
        if not row["key"]:  # the built-in game is played in its place
            _require(game.base != BLANK and game == Game(FORMAT, game.name, game.base))

    def _check_tracks(self, post: Row) -> None:
        gauges = self._convert(post["tracks"], TRACKS, "tracks").gauges if post["tracks"] else {}
        for key, gauge in gauges.items():
            value = self._convert(gauge, GAUGE, key).value
            if key in self.sheets.known:
                self._convert(value, self.sheets.known[key].gauge, key)

    def _check_event(self, event: Row) -> None:
        kind, subject, public, secret = (event[key] for key in ("kind", "subject", "public", "secret"))
        if kind not in self.payloads.known:
            raise BadRow(_("This server does not know events of the kind “%s”.") % kind)
        if not max(self._last_event, event["group"] - 1) < event["number"] <= self.campaign.last_event:
            raise BadRow(_("Its number is out of order."))
        self._last_event = event["number"]
        payload = self.payloads.of(kind)
        self._convert(public, payload.public, "public")
        self._convert(secret, payload.secret, "secret")
        if payload.about and (subject or not payload.or_nobody):
            self.id_of(payload.about, subject)
        if payload.or_nobody and subject:
            self._convert(public.get("sight"), SIGHT, "sight")
        if payload.is_revision:
            _check_revision(secret["before"], secret["after"])
        elif payload.sheet_part == "extra_field":
            self._check_extra_field(secret["before"], secret["after"])
        elif "field" in public:
            self._check_sheet_change(public["field"], secret, of_pool=payload.sheet_part == "pool")

    def _check_extra_field(self, before: Row | None, after: Row | None) -> None:
        fields = {self.sheets.learn(spec) for spec in (before, after) if spec is not None}
        _require(len(fields) == 1)
        if before is not None and after is None:
            _require("value" in before)
            self._convert(before["value"], fields.pop().stored | None, "before")

    def _check_sheet_change(self, key: object, secret: Row, *, of_pool: bool) -> None:
        if not (shapes := self.sheets.known.get(str(key))):
            return
        _require((shapes.kind == Pool.kind) == of_pool)
        if shapes.kind == List.kind:
            self._convert(secret, ORDER, "secret")
            self._convert(secret.get("removed", []), shapes.stored, "removed")
        for side in secret.keys() & {"before", "after"}:
            self._convert(secret[side], shapes.parts, side)


def _in_range(time: datetime | None) -> datetime | None:
    if time and time.year not in YEARS:
        raise BadRow(_("It holds a date that is out of range."))
    return time


def _require(holds: bool) -> None:
    if not holds:
        raise BadRow(_("Its parts contradict one another."))


def _levels(order: Mapping[str, Iterable[str]]) -> list[str]:
    return sorted(key for keys in order.values() for key in keys)


def _check_counter(row: Row) -> None:
    _require(row["order"].keys() == row["labels"].keys() == set(sides_of(row["kind"])))
    _require(_levels(row["order"]) == sorted(row["levels"]))


def _check_preset(row: Row) -> None:
    shape = row["shape"]
    _require(shape["levels"].keys() == set(sides_of(shape["kind"])) and all(shape["levels"].values()))


def _check_revision(before: Row, after: Row) -> None:
    """That taking it back leaves a sound piece sound."""
    _require(difference(before, after) == (before, after))
    for column, whole in (("levels", columns.LEVEL), ("marks", MARK)):
        removed = [was for key, was in before.get(column, {}).items() if after[column][key] is None]
        _require(all(was.keys() >= whole.keys() for was in removed))
    if "levels" in before or isinstance(before.get("order"), dict):
        # A counter's level comes and goes together with its place in the order.
        listed = [set(_levels(side.get("order", {}))) for side in (before, after)]
        held = [{key for key, level in side.get("levels", {}).items() if level} for side in (before, after)]
        _require((listed[0] - listed[1], listed[1] - listed[0]) == (held[0] - held[1], held[1] - held[0]))
