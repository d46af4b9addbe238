"""Every sum that a member is shown adds up from what that member is shown."""

import re

from django.utils import translation

from scenes.access import exchanges_of
from scenes.visible import VisibleExchange
from tests.stored import afresh

NUMBER = r"[+−-]?\d+"
# As in "Margin +3 · Weapon +2 → Physical stress 5", where nothing comes to less than 0.
TERMS = re.compile(r"(Margin [^→]+) → \D+(\d+)")
# As in "Daggers 7 (Modifier +1) − 4 + 5 → 8 or less".
TARGET = re.compile(rf"({NUMBER})(?: \(.*\))? − \(?({NUMBER})\)? \+ (\d+) → (?:under )?({NUMBER})")
SUCCESSES = {"double": 2, "hit": 1}


def check_sums(campaign, member, last=None):
    """On each exchange that they see, or on the `last` few to move, and on what it asks them."""
    member = afresh(member)
    assert member.campaign == campaign
    with translation.override("en"):
        for exchange in exchanges_of(member.campaign).order_by("-last_event")[:last]:
            if (visible_exchange := VisibleExchange(member, exchange)).is_seen:
                _check_report(visible_exchange.report)
                for asked in visible_exchange.prompts:
                    if asked.may_answer:
                        _check_prompt(asked.prompt)


def _check_report(report):
    for roll in report.rolls:
        _check_roll(roll)
    for line in report.lines:
        _check_line(str(line))
    if (margin := report.facts.get("margin")) is not None:
        mine, *theirs = (roll["total"] for roll in report.rolls)
        assert mine - (theirs[0] if theirs else report.facts["difficulty"]) == margin, report


def _check_prompt(prompt):
    _check_line(str(prompt.detail))
    for roll in prompt.rolls or ():
        _check_roll(roll)
    for share in prompt.shares:
        assert share.bare + _sum_of(share.modifiers) == share.total, share


def _check_roll(roll):
    _check_line(roll.get("sum", ""))
    if roll["total"] is None:
        return
    added = sum(each["value"] for each in roll.get("modifiers", ()) if not each["vetoed"])
    if "throws" in roll:
        assert sum(map(_worth, roll["throws"])) == roll["dice_total"], roll
        assert roll["dice_total"] + added == roll["total"], roll
    elif roll.get("modifiers"):
        assert roll.get("rest", 0) + added == roll["total"], roll
    elif roll["total"] > 0 and any(die["part"] for die in roll.get("pool", ())):
        counted = sum(SUCCESSES.get(die["part"], 0) for die in roll["pool"])
        assert counted + ("Willpower +1" in roll["sum"]) == roll["total"], roll


def _check_line(line):
    if found := TERMS.search(line):
        assert max(_sum_of(found[1]), 0) == int(found[2]), line
    if found := TARGET.search(line):
        active, passive, even, target = map(_number, found.groups())
        assert active - passive + even == target, line


def _worth(throw):
    kept = (value for at, value in enumerate(throw["values"]) if at not in throw.get("dropped", ()))
    return throw["sign"] * sum(kept)


def _sum_of(terms):
    return sum(_number(term.rpartition(" ")[2]) for term in terms.split(" · ") if term)


def _number(text):
    return int(text.replace("−", "-"))
