"""What holds for every counter after any play, said without the code that makes it hold."""

from itertools import pairwise

from counters.models import Counter
from rules.counters import filling

BOXES = ("counter.marked", "counter.erased", "counter.changed")


def check_counters(campaign):
    for counter in Counter.objects.filter(campaign=campaign, gone=False):
        log = Log(counter)
        for check in CHECKS:
            assert check(counter, log), f"{check.__name__}: {vars(counter)}"


class Log:
    """A counter's events that stand, oldest first."""

    def __init__(self, counter):
        found = counter.campaign.events.filter(subject=counter.key, undoing=False)
        self.ever = list(found.order_by("number"))
        self.standing = [each for each in self.ever if not each.undone]

    def of(self, *kinds):
        return [each for each in self.standing if each.kind in kinds]

    def changing(self, field, key):
        return [each for each in self.standing if key in each.secret["after"].get(field, {})]

    def by_hand(self, event):
        return not any(each.group == event.group and each.kind in BOXES for each in self.ever)

    @property
    def closings(self):
        return self.of("counter.closed", "counter.reopened")


def levels_of(counter):
    return [
        pair for side, keys in counter.order.items() for pair in zip(keys, counter.track(side), strict=True)
    ]


def every_level_has_one_place(counter, log):
    listed = [key for keys in counter.order.values() for key in keys]
    return all(counter.order.values()) and sorted(listed) == sorted(counter.levels)


def every_mark_is_in_a_box(counter, log):
    return len(counter.marks) == sum(len(level.marked) for _key, level in levels_of(counter))


def the_log_adds_up_to_the_marks(counter, log):
    marked = sum(each.public["told"]["boxes"] for each in log.of("counter.marked"))
    return len(counter.marks) == marked - len(log.of("counter.erased"))


def the_log_ends_as_it_is(counter, log):
    """The chronicle is read from these lines too."""
    if not (log.closings and log.closings[-1].kind == "counter.closed"):
        return not (counter.closed or counter.winner)
    return counter.closed and bool(counter.winner) == bool(log.closings[-1].public["told"]["winner"])


def closed_only_when_full_or_by_hand(counter, log):
    if not counter.closed or log.by_hand(log.closings[-1]):
        return True
    side = counter.winner or "main"
    return side in counter.order and not counter.track(side)[-1].free


def open_with_a_full_top_only_when_reopened_with_room(counter, log):
    tracks = [counter.track(side) for side in counter.order]
    is_reopened = any(log.by_hand(each) for each in log.of("counter.reopened"))
    return counter.closed or all(
        track[-1].free or (is_reopened and any(level.free for level in track)) for track in tracks
    )


def the_log_has_each_firing_once(counter, log):
    for key in counter.levels:
        fires = [each.kind == "trigger.fired" for each in log.changing("fired", key)]
        if (key in counter.fired) != any(fires[-1:]) or (True, True) in pairwise(fires):
            return False
    return True


def fired_only_when_full_or_emptied_by_hand(counter, log):
    def emptied(key):
        erased = [box for each in log.of("counter.erased") for box in each.secret["after"]["marks"]]
        return any(box.startswith(f"{key}.") for box in erased) or log.changing("levels", key)

    return all(emptied(key) for key, level in levels_of(counter) if level.free and key in counter.fired)


def armed_on_a_full_level_only_by_hand(counter, log):
    def armed_by_hand(key):
        edits = [each.secret["after"]["levels"][key] or {} for each in log.changing("levels", key)]
        return log.changing("fired", key) or any(each.keys() & {"title", "text"} for each in edits)

    full = [key for key, level in levels_of(counter) if not level.free and counter.has_trigger(key)]
    return all(key in counter.fired or armed_by_hand(key) for key in full)


def revealed_only_if_it_fired(counter, log):
    fired = {each.public["told"]["trigger"]["level"] for each in log.of("trigger.fired")}
    return {each.public["told"]["trigger"]["level"] for each in log.of("trigger.revealed")} <= fired


def as_if_the_undone_entries_were_never_made(counter, log):
    """For a counter that has had nothing but entries: the rules, asked afresh, give the same."""
    entries = [each for each in log.ever if each.kind in BOXES]
    if not all(each.public["told"].get("detail", {}).get("severity") for each in entries):
        return True
    for side, keys in counter.order.items():
        track = counter.track(side)
        afresh = [filling.Level(level.boxes, level.severity) for level in track]
        for entry in log.of("counter.marked"):
            mark = next(iter(entry.secret["after"]["marks"].values()))
            # A line that names another entry only adds the marks which that one had dropped.
            if entry.public["told"]["side"] == side and mark.get("entry", entry.number) == entry.number:
                afresh = filling.enter(afresh, counter.mode, mark["severity"]).levels
        counts = [[len(level.marked) for level in each] for each in (track, afresh)]
        due = {
            key
            for key, level in zip(keys, afresh, strict=True)
            if not level.free and counter.has_trigger(key)
        }
        if sum(counts[0]) != sum(counts[1]) or due != counter.fired.keys() & set(keys):
            return False
        if counter.mode != "sequential" and counts[0] != counts[1]:
            return False
    return True


CHECKS = (
    every_level_has_one_place,
    every_mark_is_in_a_box,
    the_log_adds_up_to_the_marks,
    the_log_ends_as_it_is,
    closed_only_when_full_or_by_hand,
    open_with_a_full_top_only_when_reopened_with_room,
    the_log_has_each_firing_once,
    fired_only_when_full_or_emptied_by_hand,
    armed_on_a_full_level_only_by_hand,
    revealed_only_if_it_fired,
    as_if_the_undone_entries_were_never_made,
)
