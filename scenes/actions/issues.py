"""A campaign's issues: aspects of the table at large, which outlast every scene."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext_lazy as _

from campaigns.access import require_gm, require_player
from campaigns.models import Member
from campaigns.revisions import revise
from campaigns.writing import action
from rules.inputs import Choice, Text, check_not_overtaken, clean_all, clean_changes, defaults
from rules.play.features import GameCreation
from rules.refusals import Refused
from rules.vocabulary import fold
from scenes import events
from scenes.access import issue_of, issues_for
from scenes.models import Aspect, Issue

MAX_ISSUES = 30  # in play, each of which is in every list of aspects

TEXT = Text(
    "text", _("Aspect"), hint=_("A threat or a pressure, in a phrase that can be invoked."), required=True
)
STATE = Choice("state", _("State"), choices=dict(Issue.choices), default=Issue.CURRENT.value)
ISSUE_INPUTS = (TEXT, STATE)


def game_creation(member: Member) -> GameCreation:
    if (creation := member.campaign.rules.game_creation) is None:
        raise Refused(
            _("This game has no issues, faces and places, or phases to set up."), code="not_in_game"
        )
    return creation


@action
def raise_issue(member: Member, given: object) -> Aspect:
    game_creation(require_player(member))
    values, campaign = clean_all(ISSUE_INPUTS, given), member.campaign
    if is_resolved := values["state"] == Issue.RESOLVED:
        require_gm(member)
    else:
        _check_room(member)
        _check_is_new(member, values["text"])
    details = defaults(campaign.rules.aspect_inputs(campaign.options))
    issue = Aspect(campaign=campaign, text=values["text"], details=details)
    revise(
        member,
        issue,
        events.ISSUE_RAISED,
        {"state": values["state"]},
        gone=is_resolved,
        issue=values["state"],
    )
    return issue


@action
def change_issue(
    member: Member, issue_id: int, given: object, seen: Mapping[str, Any] | None = None
) -> Aspect:
    """Any player rewords one. The GM says when it comes to pass, and when it is over."""
    issue = issue_of(member, issue_id)
    require_player(member)
    values = clean_changes(ISSUE_INPUTS, given)
    check_not_overtaken({"text": issue.text, "state": issue.issue}, seen or {}, values)
    text, state = values.get("text", issue.text), values.get("state", issue.issue)
    if state != Issue.RESOLVED and (issue.gone or fold(text) != fold(issue.text)):
        _check_is_new(member, text)
    revise(member, issue, events.ISSUE_REWORDED, text=text)
    if state != issue.issue:
        require_gm(member)
        if issue.gone:
            _check_room(member)
        revise(
            member, issue, events.ISSUE_TURNED, {"state": state}, issue=state, gone=state == Issue.RESOLVED
        )
    return issue


@action
def remove_issue(member: Member, issue_id: int) -> None:
    issue = issue_of(member, issue_id)
    revise(require_gm(member), issue, events.ASPECT_REMOVED, gone=True, issue="")


def _check_room(member: Member) -> None:
    if sum(not each.gone for each in issues_for(member)) >= MAX_ISSUES:
        raise Refused(_("A campaign has %d issues at most. Resolve one first.") % MAX_ISSUES, code="too_many")


def _check_is_new(member: Member, text: str) -> None:
    """Among those that the member knows of, or the refusal would tell of a hidden one."""
    if any(not each.gone and fold(each.text) == fold(text) for each in issues_for(member)):
        raise Refused(_("“%s” is here already.") % text, code="already_there", field="text")
