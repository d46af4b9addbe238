"""FateBR 0.1, by Renner Martins. This package is Open Game Content: see NOTICE.md."""

from collections.abc import Sequence

from django.utils.translation import gettext_lazy as _

from rules.inputs import Input
from rules.sheets import Finding, Section, Sheet
from rules.system import System, Values
from rules.systems.fatebr import calculator, creation, ladder, layout, skill_test
from rules.systems.fatebr.options import option_inputs
from rules.systems.fatebr.skills import SKILLS


class FateBR(System):
    key = "fatebr"
    name = "FateBR"
    summary = _("Brazilian Fate: ten aspects, a skill pyramid and a pocketful of fate points.")
    notice = _("FateBR © 2011 Renner Martins. Open Game Content under the Open Game License 1.0a.")
    vocabulary = SKILLS
    moves = (skill_test.SkillTest(),)
    rules = calculator.RULES

    def option_inputs(self, options: Values) -> Sequence[Input]:
        return option_inputs(options)

    def sections(self, stored: Values, options: Values, *, npc: bool) -> Sequence[Section]:
        return layout.sections(stored, options, npc=npc)

    def review(self, sheet: Sheet) -> list[Finding]:
        return creation.review(sheet)

    def dice(self, options: Values) -> str:
        return str(skill_test.DICE[options["dice"]])

    def total_name(self, total: int) -> str:
        return ladder.name(total)
