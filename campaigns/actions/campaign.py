from collections.abc import Mapping, Sequence
from typing import Any

from django.db import transaction
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from msgspec.structs import replace

from accounts.models import User
from campaigns import events
from campaigns.access import require_gm
from campaigns.actions.game import add_definition
from campaigns.games import has_own_game, own_game_of
from campaigns.models import Campaign, Member, Mood, Role
from campaigns.writing import action, locked, notify, record
from rules.defined import DefinedGame
from rules.definitions import file
from rules.definitions.game import BLANK
from rules.inputs import Choice, Flag, Text, check_not_overtaken, clean_changes, clean_leniently, within
from rules.rows_input import Rows
from rules.starters import STARTERS
from rules.tick_tables import TickTable

MOOD = Choice("mood", _("Mood"), choices=dict(Mood.choices), default=Mood.PARCHMENT.value)
SETTINGS = (
    Text("name", pgettext_lazy("of a thing", "Name"), limit=100, required=True),
    Text(
        "description",
        _("Description"),
        hint=_("Shown on the table, to everyone."),
        limit=5000,
        multiline=True,
    ),
    Flag("open_sheets", _("Players can read one another's sheets"), default=True),
    MOOD,
)


@transaction.atomic
def create_campaign(
    user: User,
    name: str,
    system: str,
    description: str = "",
    open_sheets: bool = True,
    options: Mapping[str, Any] | None = None,
    mood: str = MOOD.default,
    game_of: int | None = None,
) -> Member:
    """Return its first GM. With `game_of`, it plays a copy of the game of that campaign of theirs."""
    with within("game_of"):
        source = Campaign(system=system) if game_of is None else own_game_of(user, game_of)
    given = {"name": name, "description": description, "open_sheets": open_sheets, "mood": mood}
    settings = clean_changes(SETTINGS, given)
    with within("options"):
        chosen = _clean_options(source, options) if options else {}
    if not has_own_game(source):  # an overlay was written for its campaign's skill list and dials
        chosen = source.chosen_options | chosen
    campaign = Campaign.objects.create(system=source.system, chosen_options=chosen, **settings)
    member = campaign.members.create(user=user, role=Role.GM, joined_as=str(user))
    if isinstance(source.rules, DefinedGame):  # a copy, so that no later release changes a running game
        add_definition(member, _first_text(source.rules, campaign))
    record(member, events.CAMPAIGN_CREATED)
    return member


def _first_text(rules: DefinedGame, campaign: Campaign) -> str:
    """What the blank game says of itself is for the list of games, and is soon untrue."""
    if rules.text != STARTERS[BLANK].text:
        return rules.text
    return file.write(replace(rules.game, name=campaign.name, summary=""))


@action
def change_campaign(
    member: Member,
    settings: Mapping[str, Any] | None = None,
    options: Mapping[str, Any] | None = None,
    seen: Mapping[str, Any] | None = None,
) -> None:
    """Change some settings or options. `seen` holds the values that the editor started from."""
    campaign = require_gm(member).campaign
    settings = clean_changes(SETTINGS, settings or {})
    with within("options"):
        options = _clean_options(campaign, options or {})
    current = {each.key: getattr(campaign, each.key) for each in SETTINGS} | campaign.options
    check_not_overtaken(current, seen or {}, settings | options)
    after = {key: value for key, value in (settings | options).items() if value != current[key]}
    if not after:
        return
    for key, value in settings.items():
        setattr(campaign, key, value)
    campaign.chosen_options |= options
    campaign.save()
    before = {key: current[key] for key in after}
    record(member, events.CAMPAIGN_CHANGED, "", {"changed": list(after)}, {"before": before, "after": after})


@action
def tick_option(member: Member, table: TickTable, path: Sequence[str], *, ticked: bool) -> None:
    """One box of an option that is a table. The others stay as they are, whoever ticked them."""
    current = require_gm(member).campaign.options[table.key]
    change_campaign(member, options={table.key: table.with_box(current, path, ticked=ticked)})


@action
def add_option_row(member: Member, option: Rows, name: str) -> None:
    current = require_gm(member).campaign.options[option.key]
    change_campaign(member, options={option.key: option.clean([*current, {option.columns[0].key: name}])})


@action
def change_option_row(
    member: Member,
    option: Rows,
    key: str,
    cells: dict[str, Any] | None,
    seen: Mapping[str, Any] | None = None,
) -> None:
    """The other rows stay as they are, whoever changed them. With no cells, the row goes."""
    current = require_gm(member).campaign.options[option.key]
    row = option.row(current, key)
    if cells is None:
        rows = [each for each in current if each is not row]
    else:
        cells = clean_changes(option.columns, cells)
        check_not_overtaken(row, seen or {}, cells)
        rows = [each | cells if each is row else each for each in current]
    change_campaign(member, options={option.key: rows})


def _clean_options(campaign: Campaign, given: Mapping[str, Any]) -> dict[str, Any]:
    """What one option offers may follow from another that changes with it."""
    changing = [each for each in campaign.rules.option_inputs(campaign.options) if each.key in given]
    proposed = campaign.options | clean_leniently(changing, given)
    return clean_changes(campaign.rules.option_inputs(proposed), given)


def set_archived(member: Member, archived: bool) -> None:
    with locked(member):
        campaign = require_gm(member).campaign
        if campaign.archived != archived:
            campaign.archived = archived
            campaign.save(update_fields=["archived"])
            record(member, events.CAMPAIGN_ARCHIVED if archived else events.CAMPAIGN_REOPENED)


def delete_campaign(member: Member) -> None:
    with locked(member):
        notify(require_gm(member).campaign_id)
        # Open pages add presences, bookmarks and drafts outside the campaign's lock. This holds them off.
        list(member.campaign.members.select_for_update().values("pk"))
        member.campaign.delete()
