"""The pages of a campaign that its header leads to."""

from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from campaigns.models import Member
from rules.refusals import Words


@dataclass(frozen=True)
class Destination:
    label: Words
    icon: str
    route: str
    also_current_on: tuple[str, ...] = ()  # routes of the pages that belong under it
    tail: str = ""
    for_gms: bool = False
    for_game_creation: bool = False
    in_dialog: bool = False
    key: str = ""  # its keyboard shortcut

    def url(self, viewer: Member) -> str:
        return reverse(self.route, args=[viewer.campaign_id]) + (self.tail or preview_query(viewer))

    def is_for(self, viewer: Member) -> bool:
        if self.for_game_creation and viewer.campaign.rules.game_creation is None:
            return False
        return viewer.is_gm or not self.for_gms

    def is_current_on(self, route: str) -> bool:
        return not self.tail and route in (self.route, *self.also_current_on)


JOURNAL_ROUTES = ("page", "create-page", "edit-page", "page-versions", "page-version")
GAME_ROUTES = ("game-text", "game-review", "game-files", "game-version-changes")
IN_BAR = (
    Destination(_("Table"), "dices", "table"),
    Destination(_("Characters"), "users-round", "roster", ("sheet",)),
    Destination(_("Scenes"), "drama", "scenes", ("scene", "thread")),
    Destination(_("Counters"), "chart-pie", "counters", ("counter",)),
    Destination(_("Journal"), "notebook-pen", "journal", JOURNAL_ROUTES),
)
IN_MENU = (
    Destination(_("Overview"), "compass", "overview", ("chronicle",)),
    Destination(_("Game creation"), "sprout", "setup", for_game_creation=True),
    Destination(_("History"), "history", "history"),
    Destination(pgettext_lazy("noun", "Search"), "text-search", "search"),
    Destination(_("People"), "contact-round", "people"),
    Destination(_("Settings"), "settings", "settings", for_gms=True),
    Destination(_("Game editor"), "pencil-ruler", "game-editor", GAME_ROUTES, for_gms=True),
    Destination(_("Rules"), "book-open", "reference", in_dialog=True, key="h"),
    Destination(pgettext_lazy("a campaign", "Export"), "download", "settings", tail="#export", for_gms=True),
    Destination(_("See as a player"), "eye", "table", tail="?as=any", for_gms=True),
)


@dataclass(frozen=True)
class Link:
    destination: Destination
    url: str
    is_current: bool


class Navigation:
    def __init__(self, viewer: Member, route: str = "") -> None:
        self.viewer = viewer
        self.route = route  # of the page that is being drawn

    @property
    def view(self) -> tuple[object, ...]:
        """All that the links depend on."""
        viewer = self.viewer
        return (
            viewer.campaign_id,
            viewer.campaign.system,
            viewer.is_gm,
            viewer.preview,
            self.route,
        )

    @property
    def in_bar(self) -> list[Link]:
        return self._links(IN_BAR)

    @property
    def in_menu(self) -> list[Link]:
        return self._links(IN_MENU)

    def _links(self, destinations: tuple[Destination, ...]) -> list[Link]:
        return [
            Link(each, each.url(self.viewer), each.is_current_on(self.route))
            for each in destinations
            if each.is_for(self.viewer)
        ]


def preview_query(viewer: Member) -> str:
    """The query that keeps a GM's preview going from one page to the next."""
    return f"?as={viewer.preview}" if viewer.preview else ""
