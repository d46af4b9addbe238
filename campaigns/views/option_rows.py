from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from campaigns import actions
from campaigns.controls import done, editing, input_named
from campaigns.models import Member
from campaigns.views.history import offer_undo
from rules.refusals import NotFound
from rules.rows_input import Rows


def change_rows(request: HttpRequest, member: Member, option: Rows, path: Sequence[str]) -> HttpResponse:
    """The path names a cell to change or a row to remove. With none, a row is added or a preset chosen."""
    form = request.POST
    match path:
        case [row, column]:
            with editing(form, input_named(option.columns, column), [column]) as edit:
                actions.change_option_row(member, option, row, edit.patch, edit.seen)
        case [row]:
            actions.change_option_row(member, option, row, None)
            return offer_undo(request, member, _("Removed."))
        case [] if "preset" in form:
            was_own = not option.preset_of(member.campaign.options[option.key])
            actions.change_campaign(member, options={option.key: form["preset"]})
            if was_own:
                return offer_undo(request, member, _("Your own list was replaced."))
        case []:
            actions.add_option_row(member, option, form.get("value", ""))
        case _:
            raise NotFound
    return done()
