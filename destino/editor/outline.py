"""Parts and lists of parts as the editor's pages show them: a name, a line that sums each up, and links."""

from dataclasses import dataclass
from urllib.parse import quote, urlencode

from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from destino.editor import drafting
from destino.editor.bases import anchor_of, is_overlay, usual_name
from destino.editor.common_parts import ROLLS
from destino.editor.forms import PartForm
from destino.editor.offers import Offer, offer_of, offers_for
from destino.editor.places import Holder, Placed
from destino.editor.references import fields_of
from destino.editor.summaries import summary_of
from destino.editor.unused import is_never_rolled, unused_in
from destino.editor.wording import Wording, wording_of
from rules.definitions import effects, rolls
from rules.definitions import fields as kinds
from rules.definitions.checked import CheckedGame
from rules.definitions.game import BuiltIn, Game, Help, Reset
from rules.definitions.parts import Named, words
from rules.refusals import Words

HARM = "harm"  # as `only`, it narrows the kinds of field to those that take a character out


def query(**asked: str) -> str:
    return f"?{urlencode(asked)}"


@dataclass
class Line:
    """One part."""

    placed: Placed
    checked: CheckedGame | None = None  # for telling what is unused

    @cached_property
    def form(self) -> PartForm:
        return PartForm(self.placed)

    @property
    def offer(self) -> Offer:
        return offer_of(self.placed.part)

    @property
    def query(self) -> str:
        return query(place=self.placed.place)

    @property
    def anchor(self) -> str:
        part = self.placed.part
        return anchor_of(part.part, part.key) if self.is_built_in else f"part-{self.placed.place}"

    @property
    def is_built_in(self) -> bool:
        return isinstance(self.placed.part, BuiltIn)

    @property
    def sheet_type(self) -> str:
        """The first that it is for, unless it is for all."""
        if isinstance(self.placed.part, kinds.SheetType):
            return self.placed.part.key
        about = next(filter(None, map(self.placed.within, (kinds.Section, rolls.Roll, BuiltIn))), None)
        return next(iter(about.sheets), "") if about else ""

    @property
    def back(self) -> str:
        """To its line in the list that has it."""
        on_its_type = query(sheet=self.sheet_type) if self.sheet_type and is_overlay(self.placed.game) else ""
        start = self.above[-1].query if self.above else on_its_type
        is_listed = self.placed.holder and not first_steps(self.placed.game)
        return f"{start}#{quote(self.anchor)}" if is_listed else start

    @property
    def seen(self) -> str:
        return drafting.seen(self.placed)

    @property
    def title(self) -> Words:
        match part := self.placed.part:
            case Named():
                return part.name
            case Game():
                return words(part.name)
            case BuiltIn():
                return usual_name(self.placed.game, part.part, part.key)
            case Help():
                return words(part.title)
            case Reset() | effects.Step():
                return self.form.controls[0].shown
        assert self.placed.holder
        return self.offer.label or Listing(self.placed.holder).wording.label

    @property
    def summary(self) -> Words:
        return summary_of(self.form) or ("" if self.is_in_list else self._about)

    @property
    def warning(self) -> str:
        if isinstance(self.placed.part, kinds.Ratings) and self.checked:
            is_idle = is_never_rolled(self.checked, self.placed.part)
            return _("No roll uses these yet. A roll that you add now will offer them.") if is_idle else ""
        roll, part = self.placed.within(rolls.Roll), self.placed.part
        names = roll and self.checked and self.checked.rolls.get(roll.key)
        unused = unused_in(names) if names else []
        if part is roll and unused:
            return _("Nothing uses: %s") % ", ".join(str(each.name) for each in unused)
        return _("Nothing uses this yet. Name it in a formula: %s") % part.key if part in unused else ""

    @cached_property
    def lists(self) -> dict[str, "Listing"]:
        holders = self.placed.holders
        return {
            name: Listing(holders[name], self.checked)
            for name in wording_of(self.placed.kind)
            if name in holders
        }

    @property
    def above(self) -> list["Line"]:
        """The parts that it is in, less those that the outline shows whole."""
        outer = self.placed.trail[1:-1]
        return [Line(each) for each in outer if not isinstance(each.part, kinds.Section)]

    @property
    def is_in_list(self) -> bool:
        return bool(self.placed.holder and self.placed.holder.is_list)

    @property
    def is_last(self) -> bool:
        return not self.placed.holder or self.placed.index == len(self.placed.holder.parts) - 1

    @property
    def other_sections(self) -> list[kinds.Section]:
        """That a field can move to."""
        section = self.placed.holder and self.placed.holder.owner.part
        others = self.placed.game.sections if isinstance(section, kinds.Section) else ()
        return [each for each in others if each is not section]

    @property
    def _about(self) -> Words:
        return (
            Listing(self.placed.holder).wording.hint if self.placed.holder else _("What your game is called.")
        )


@dataclass
class Listing:
    """One list of parts."""

    holder: Holder
    checked: CheckedGame | None = None

    @property
    def wording(self) -> Wording:
        return wording_of(self.holder.owner.kind)[self.holder.attribute.name]

    @cached_property
    def lines(self) -> list[Line]:
        return [Line(each, self.checked) for each in self.holder.placed]

    @property
    def offers(self) -> dict[str, Offer]:
        return offers_for(self.holder)

    @property
    def is_typed(self) -> bool:
        """Its parts are added in the form of what holds them, one to a line."""
        return self.holder.attribute.kinds == (Named,)

    @property
    def is_usual(self) -> bool:
        return not self.is_typed and (self.wording.is_usual or bool(self.holder.parts))

    @property
    def add_query(self) -> str:
        offers = list(self.offers)
        has_choice = len(offers) > 1 or self.holder.attribute.kinds in ((rolls.Roll,), (rolls.Option,))
        return query(place=self.holder.place, add="" if has_choice else offers[0])


@dataclass(frozen=True)
class FirstStep:
    label: Words
    hint: Words
    query: str
    is_done: bool


def first_steps(game: Game) -> list[FirstStep]:
    """None, once the game has a roll, and a sheet with more than harm on it."""
    fields = fields_of(game)
    steps = [
        FirstStep(
            _("Add the stats"),
            _("What characters are good or bad at."),
            query(place="fields", add="ratings"),
            bool(fields_of(game, kinds.Ratings)),
        ),
        FirstStep(
            _("Add harm or hit points"),
            _("What it costs when things go wrong."),
            query(place="fields", add="", only=HARM),
            any(getattr(each, "out", False) or isinstance(each, kinds.Track) for each in fields),
        ),
        FirstStep(
            pgettext("a first step", "Add a roll"),
            _("Which dice are thrown, and what the result means."),
            query(place=ROLLS, add=""),
            bool(game.rolls),
        ),
    ]
    has_more = any(not isinstance(each, kinds.Pool | kinds.Track | kinds.Wounds) for each in fields)
    return [] if is_overlay(game) or (has_more and game.rolls) else steps
