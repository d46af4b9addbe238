"""A counter as one member is shown it, by pages and API alike: only what that member may see."""

from dataclasses import dataclass

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from campaigns.models import Member
from characters import drawings
from core.rows import state_of
from counters.access import may_mark
from counters.models import Counter
from rules.counters import filling
from rules.counters.filling import MAX_BOXES, SEVERITIES
from rules.counters.shapes import SIDES, sides_of


@dataclass(frozen=True)
class Trigger:
    level: str
    title: str
    text: str
    state: str  # armed, fired, revealed or kept; a player is shown only the revealed


@dataclass(frozen=True)
class VisibleBox:
    number: int
    marked: bool
    text: str
    came_as: str  # its own severity, where it was pushed up from a full level
    lands: list[str]  # the severities that would mark it


@dataclass(frozen=True)
class VisibleLevel:
    key: str
    position: int
    label: str
    severity: str
    boxes: list[VisibleBox]
    trigger: Trigger | None

    @property
    def name(self) -> str:
        return self.label or _("Level %(number)s") % {"number": self.position}


@dataclass(frozen=True)
class Landing:
    """What one click on a severity would do."""

    severity: str
    label: str
    preview: str
    boxes: int
    closes: bool


@dataclass(frozen=True)
class Tier:
    """The boxes of a track that have one severity."""

    label: str
    boxes: list[VisibleBox]
    landing: Landing | None

    @property
    def marked(self) -> int:
        return sum(box.marked for box in self.boxes)


@dataclass(frozen=True)
class VisibleTrack:
    side: str
    label: str
    levels: list[VisibleLevel]  # from the bottom up
    landings: list[Landing]

    @property
    def boxes(self) -> list[tuple[VisibleLevel, VisibleBox]]:
        return [(level, box) for level in self.levels for box in level.boxes]

    @property
    def marked(self) -> int:
        return sum(box.marked for _level, box in self.boxes)

    @property
    def last_marked(self) -> tuple[VisibleLevel, VisibleBox] | None:
        return next(((level, box) for level, box in reversed(self.boxes) if box.marked), None)

    @property
    def conditions(self) -> list[str]:
        """The gravest first."""
        return [box.text for _level, box in reversed(self.boxes) if box.text]

    @property
    def tiers(self) -> list[Tier]:
        """None where severities play no part in its levels, or are not this member's to see."""
        if not any(level.severity for level in self.levels):
            return []
        landings = {each.severity: each for each in self.landings}
        return [
            Tier(str(label), [box for level, box in self.boxes if level.severity == key], landings.get(key))
            for key, label in SEVERITIES.items()
        ]

    @property
    def wedges(self) -> list[tuple[str, VisibleBox]]:
        paths = drawings.wedges(len(self.boxes))
        return [(path, box) for path, (_level, box) in zip(paths, self.boxes, strict=True)]


class VisibleCounter:
    def __init__(self, viewer: Member, counter: Counter) -> None:
        self.viewer, self.counter = viewer, counter
        self.id = f"counter-{counter.pk}"
        self.in_detail = counter.shows_detail_to(viewer)
        self.written = counter.written and self.in_detail
        # To those who may not read it, one with words is as plain as any other.
        self.is_clock = counter.round and not self.written and len(counter.levels) == 1
        self.directs = viewer.is_gm and not viewer.campaign.archived
        self.may_mark = may_mark(viewer, counter) and not (viewer.campaign.archived or counter.archived)
        self.takes_entries = self.may_mark and not counter.closed

    @property
    def view(self) -> tuple[object, ...]:
        """Two viewers with the same view are shown the same card."""
        counter, viewer = self.counter, self.viewer
        home = str(counter.character or counter.scene), counter.is_secret
        return state_of(counter), home, viewer.is_gm, self.directs, self.may_mark, viewer.preview

    @cached_property
    def tracks(self) -> list[VisibleTrack]:
        return [self._track(side) for side in sides_of(self.counter.kind)]

    @property
    def layout(self) -> str:
        """Rows where levels have something to say; else one line of boxes, or a clock."""
        levels = [level for track in self.tracks for level in track.levels]
        if self.counter.round and not self.written and len(self.tracks[0].boxes) <= MAX_BOXES:
            return "clock"
        has_rows = self.written or self.counter.mode != "sequential" or any(level.label for level in levels)
        return "rows" if has_rows or (self.counter.kind == "event" and self.triggers) else "line"

    @property
    def triggers(self) -> list[Trigger]:
        return [level.trigger for track in self.tracks for level in track.levels if level.trigger]

    @property
    def to_reveal(self) -> list[Trigger]:
        return [trigger for trigger in self.triggers if trigger.state == "fired"]

    @property
    def lacks_triggers(self) -> bool:
        """An event counter is expected to have one on every level. A plain clock is not."""
        counter = self.counter
        return (
            self.viewer.is_gm
            and counter.kind == "event"
            and not counter.round
            and not all(map(counter.has_trigger, counter.levels))
        )

    @property
    def winner_label(self) -> str:
        return next((track.label for track in self.tracks if track.side == self.counter.winner), "")

    def _track(self, side: str) -> VisibleTrack:
        counter, levels = self.counter, self.counter.track(side)
        steps = {each: filling.enter(levels, counter.mode, each) for each in SEVERITIES if self.takes_entries}
        lands = {severity: set(step.boxes) for severity, step in steps.items()}
        visible_levels = [self._level(side, height, lands) for height in range(len(levels))]
        landings = [
            Landing(
                severity,
                str(SEVERITIES[severity]),
                self._preview(severity, step, visible_levels),
                len(step.boxes),
                step.closes,
            )
            for severity, step in steps.items()
        ]
        return VisibleTrack(side, counter.labels[side] or str(SIDES.get(side, "")), visible_levels, landings)

    def _preview(self, severity: str, step: filling.Filling, levels: list[VisibleLevel]) -> str:
        if not step.boxes:
            return _("no room")
        if step.closes:
            return _("closes it")
        level = levels[step.boxes[0][0]]
        is_elsewhere = self.counter.mode == "by_severity" and level.severity != severity
        return f"→ {level.name}" if is_elsewhere else f"+{len(step.boxes)}"

    def _level(self, side: str, height: int, lands: dict[str, set[filling.Box]]) -> VisibleLevel:
        counter = self.counter
        key = counter.order[side][height]
        level = counter.levels[key]
        has_severity = self.in_detail and counter.mode != "sequential" and not self.is_clock
        severity = level["severity"] if has_severity else ""
        boxes = []
        for box in range(level["boxes"]):
            mark = counter.marks.get(counter.address(side, (height, box)))
            detail = mark if mark and self.in_detail else {"text": "", "severity": ""}
            pushed = counter.mode == "by_severity" and detail["severity"] not in ("", severity)
            came_as = str(SEVERITIES[detail["severity"]]) if pushed else ""
            landing = [each for each, landed in lands.items() if (height, box) in landed]
            boxes.append(VisibleBox(box + 1, mark is not None, detail["text"], came_as, landing))
        label = (level["label"] if self.in_detail else "") or str(SEVERITIES.get(severity, ""))
        return VisibleLevel(key, height + 1, label, severity, boxes, self._trigger(key))

    def _trigger(self, key: str) -> Trigger | None:
        counter = self.counter
        if not counter.has_trigger(key) or not (self.viewer.is_gm or counter.is_revealed(key)):
            return None
        settled = {None: "fired", True: "revealed", False: "kept"}[counter.revealed.get(key)]
        level = counter.levels[key]
        return Trigger(key, level["title"], level["text"], settled if key in counter.fired else "armed")
