"""A Fate variant for play by post, in which each player also runs a squad."""

from collections.abc import Iterable, Sequence

from django.utils.translation import gettext_lazy as _

from rules.inputs import Input
from rules.play import Actor, Aspect, Chore, Moment, Move, Shortcut, Table
from rules.play.features import AspectRules, SessionWords
from rules.play.turns import AnyOrder
from rules.reference import Topic
from rules.sheets import Finding, Section, Sheet
from rules.system import System, Values
from rules.systems.squad import aspects, calculator, layout, reference, upkeep
from rules.systems.squad.attacks import Attack, SquadAttack, Volley
from rules.systems.squad.checks import Check, SquadCheck
from rules.systems.squad.diceless import BonusAction, Hold
from rules.systems.squad.options import OPTIONS
from rules.systems.squad.outcomes import OUTCOMES
from rules.systems.squad.support import Support
from rules.systems.squad.traits import WORDS
from rules.vocabulary import fold


class Squad(System):
    key = "squad"
    name = _("Squad Fate")
    summary = _("Fate by post: each player leads a squad, rolls first, shares out the dice and writes after.")
    vocabulary = WORDS
    terms = {
        **OUTCOMES,
        "boost": _("Boost"),
        "invoke": _("Invoked aspect"),
        "impose": _("Imposed aspect"),
        "refused": _("Refused"),
        "spent": _("spent"),
        "refill": _("refilled"),
    }
    moves = (Attack, Support, Check, BonusAction, SquadAttack, SquadCheck, Hold, Volley)
    rules = calculator.RULES
    rolled_fields = ("attributes",)
    turns = AnyOrder()
    session_words = SessionWords(
        numbered=_("Episode %d"),
        start=_("Start an Episode"),
        end=_("End the Episode"),
        between=_("Between Episodes"),
    )
    aspect_rules = AspectRules()

    def option_inputs(self, options: Values) -> Sequence[Input]:
        return OPTIONS

    def sections(self, stored: Values, options: Values, *, npc: bool) -> Sequence[Section]:
        return layout.sections(stored, options, npc=npc)

    def review(self, sheet: Sheet) -> list[Finding]:
        """The rule text has no budgets."""
        findings = [
            Finding(
                f"unlisted_{row['id']}",
                "expertises",
                _("“%s” is not on the GM's list.") % row["name"],
                over=True,
                about=row["name"],
            )
            for row in sheet["expertises"]
            if sheet.options["expertises"] and row["name"] not in sheet.options["expertises"]
        ]
        names = [fold(row["name"]) for row in sheet["expertises"]]
        findings += [
            Finding(
                f"twice_{row['id']}", "expertises", _("“%s” is on the sheet twice.") % row["name"], over=True
            )
            for position, row in enumerate(sheet["expertises"])
            if names[position] in names[:position]
        ]
        blank = Finding("no_attributes", "attributes", str(_("Every attribute is still at 0.")))
        return findings if any(sheet["attributes"].values()) else [blank, *findings]

    def topics(self, options: Values) -> Sequence[Topic]:
        return reference.topics(options)

    def dice(self, options: Values) -> str:
        return "4d3-8"

    def turn_moves(self, table: Table, actor: Actor) -> Iterable[tuple[type[Move], Shortcut]]:
        moves: list[type[Move]] = [Attack, Support, Check, BonusAction, SquadAttack]
        if actor.is_npc:
            moves = [SquadAttack, SquadCheck, Hold] if actor.has_player else [Volley, Attack, Support, Check]
        return [(move, Shortcut(move.label, {})) for move in moves if move.offered(table, actor)]

    def chores(self, table: Table, moment: Moment, actor: Actor) -> Iterable[Chore]:
        return upkeep.chores(table, moment, actor)

    def aspect_inputs(self, options: Values) -> Sequence[Input]:
        return aspects.detail_inputs(options)

    def check_aspect(self, table: Table, on: str, details: Values, changed: Values) -> None:
        inputs, kind = self.aspect_inputs(table.options), details.get("kind", aspects.KIND.default)
        aspects.check_details(inputs, kind, table.actors.get(on), changed)

    def aspect_note(self, table: Table, aspect: Aspect) -> str:
        return aspects.note(table, aspect)
