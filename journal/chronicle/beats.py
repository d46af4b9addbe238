"""A session's chronicle is read from the log each time, so undo and secrets apply to it by themselves."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import Max, Q, QuerySet
from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from campaigns import events as campaign_events
from campaigns.log import Entry, Reading, Withdrawn, events_of
from campaigns.models import Event, GameSession, Member
from characters import events as character_events
from counters import events as counter_events
from scenes import events as scene_events
from scenes.in_play import InPlay

WHOLE_KINDS = (
    scene_events.SCENE_OPENED,
    character_events.FELL,
    character_events.RETIRED,
    counter_events.FIRED,
    counter_events.REVEALED,
    counter_events.CLOSED,
)


@dataclass(frozen=True)
class Beat:
    number: int
    kind: str  # scene, fell, consequence, trigger, counter, advancement or retired
    title: str
    text: str = ""
    secret: bool = False
    url: str = ""


class Chronicle:
    """From a session's start until the next one's, since characters also advance in between."""

    def __init__(self, member: Member, session: GameSession) -> None:
        self.member, self.session, self.campaign = member, session, member.campaign
        self.characters = InPlay.of(member.campaign).characters

    @cached_property
    def beats(self) -> list[Beat]:
        entries = Reading(self.campaign, list(self._events().order_by("number"))).entries(self.member)
        revealed = {_trigger(each) for each in entries if each.kind is counter_events.REVEALED}
        told = (
            each for each in entries if not (each.kind is counter_events.FIRED and _trigger(each) in revealed)
        )
        return [beat for entry in told for beat in self._beats(entry)]

    @cached_property
    def start(self) -> Event:
        starts = self.campaign.events.filter(kind=campaign_events.SESSION_STARTED.key, undone=False)
        return starts.get(subject=self.session.key)

    def _events(self) -> QuerySet[Event]:
        campaign, system = self.campaign, self.campaign.rules
        standing = events_of(campaign).filter(number__gt=self.start.number, undone=False, undoing=False)
        if following := standing.filter(kind=campaign_events.SESSION_STARTED.key).order_by("number").first():
            standing = standing.filter(number__lt=following.number)
        fields = system.sheet({}, campaign.options).fields.values()
        slots = [each.key for each in fields if each.kind == "slots" and each.is_aspect]
        ratings = [each.key for each in fields if each.kind == "rating"]
        advances = [move.key for move in system.moves if move.advances]
        settled = campaign.exchanges.filter(move__in=advances, waiting=False, undone=False)
        return standing.filter(
            Q(kind__in=[kind.key for kind in WHOLE_KINDS])
            | Q(kind=scene_events.CONFLICT_CHANGED.key, secret__after__has_key="out")
            | Q(kind=character_events.MARKED.key, public__field__in=slots)
            | Q(kind=character_events.EDITED.key, public__field__in=ratings) & ~Q(public__has_key="ruled")
            | Q(number__in=settled.values("last_event"))
        )

    @cached_property
    def _approvals(self) -> dict[str, int]:
        approved = self.campaign.events.filter(
            subject__in=list(self.characters), kind=character_events.APPROVED.key, undone=False
        )
        return dict(approved.values_list("subject").annotate(Max("number")))

    @cached_property
    def _reopenings(self) -> dict[str, int]:
        reopened = self.campaign.events.filter(
            subject__in=self.campaign.counter_set.values("key"),
            kind=counter_events.REOPENED.key,
            undone=False,
            undoing=False,
        )
        return dict(reopened.values_list("subject").annotate(Max("number")))

    def _beats(self, entry: Entry) -> Iterator[Beat]:
        tell = {
            scene_events.SCENE_OPENED: self._scene,
            scene_events.CONFLICT_CHANGED: self._fallen,
            scene_events.EXCHANGE_STARTED: self._advanced,
            scene_events.EXCHANGE_ANSWERED: self._advanced,
            character_events.MARKED: self._consequences,
            character_events.EDITED: self._rated,
            character_events.FELL: self._fell,
            character_events.RETIRED: self._retired,
            counter_events.FIRED: self._triggered,
            counter_events.REVEALED: self._triggered,
            counter_events.CLOSED: self._closed,
        }[entry.kind]
        return iter(()) if isinstance(entry.data, Withdrawn) else tell(entry)

    def _scene(self, entry: Entry) -> Iterator[Beat]:
        scene = entry.data["scene"]
        yield _beat(entry, "scene", scene["name"], url=reverse("scene", args=[scene["id"]]))

    def _fallen(self, entry: Entry) -> Iterator[Beat]:
        for key, reason in entry.event.secret["after"]["out"].items():
            if reason and self.characters[key].sight(self.member):
                yield _beat(entry, "fell", self.characters[key].name, self.campaign.rules.term(reason))

    def _fell(self, entry: Entry) -> Iterator[Beat]:
        yield _beat(entry, "fell", entry.data["character"]["name"], entry.data["reason_label"])

    def _advanced(self, entry: Entry) -> Iterator[Beat]:
        if entry.data["verdict"] != "refused":
            yield _beat(entry, "advancement", entry.data["title"], "; ".join(entry.data["lines"]))

    def _consequences(self, entry: Entry) -> Iterator[Beat]:
        for change in entry.data["changes"]:
            if change["now"] and not change["was"]:
                yield _beat(
                    entry, "consequence", entry.data["character"]["name"], "{label}: {now}".format(**change)
                )

    def _rated(self, entry: Entry) -> Iterator[Beat]:
        """Until it is approved, a sheet is still being written."""
        if entry.event.number > self._approvals.get(entry.event.subject, entry.event.number):
            changes = (
                f"{each['label']} {each['was'] or 0} → {each['now'] or 0}" for each in entry.data["changes"]
            )
            yield _beat(entry, "advancement", entry.data["character"]["name"], "; ".join(changes))

    def _retired(self, entry: Entry) -> Iterator[Beat]:
        yield _beat(entry, "retired", entry.data["character"]["name"], _("leaves the story"))

    def _triggered(self, entry: Entry) -> Iterator[Beat]:
        if trigger := entry.data.get("trigger"):
            title = trigger["title"] or (entry.data["counter"] or {}).get("name", "")
            yield _beat(entry, "trigger", title, trigger.get("text", ""))

    def _closed(self, entry: Entry) -> Iterator[Beat]:
        """Unless it has been reopened since, in this session or a later one."""
        if entry.event.number > self._reopenings.get(entry.event.subject, 0):
            yield _beat(entry, "counter", entry.data["counter"]["name"], self._ending(entry))

    def _ending(self, closing: Entry) -> str:
        side: str = closing.data.get("winner_label", "")
        if side:
            return _("Winner: %s") % side
        return self.campaign.rules.term(closing.data.get("winner") or "") or _("Closed")


def _beat(entry: Entry, kind: str, title: str, text: str = "", url: str = "") -> Beat:
    return Beat(entry.event.number, kind, title, text, bool(entry.data.get("secret")), url)


def _trigger(entry: Entry) -> tuple[str, str]:
    return entry.event.subject, entry.event.public["told"]["trigger"]["level"]
