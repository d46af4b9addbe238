"""Actors of Foundry's fate-core-official. Keys may be Base64, so each entry's `name` is read instead."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from characters.importers.foreign import foundry
from characters.importers.foreign.foundry import Record, html_in, paragraphs, payload, switched_off
from characters.importers.foreign.loose import as_dict, as_flag, as_list, as_number, as_text, records
from characters.importers.foreign.markup import line
from characters.importers.foreign.transcript import Transcript
from rules.sheets import Sight

MAPS = ("aspects", "skills", "stunts", "tracks")
ACTIONS = {"overcome": "overcome", "caa": "advantage", "attack": "attack", "defend": "defend"}
LEVELS: dict[int | None, str] = {2: "mild", 4: "moderate", 6: "severe", 8: "extreme"}
MOST_BOXES = 1000


def read(actor: Record) -> Transcript | None:
    sheet = payload(actor)
    details = as_dict(sheet.get("details"))
    if actor.get("type") in ("Thing", "Extra") or not (
        "fatePoints" in details or {"aspects", "tracks"} <= sheet.keys()
    ):
        return None
    found = foundry.begin(actor)
    # An active extra's entries are copied into these maps, so its own would count twice.
    for aspect in _named(found, sheet, "aspects"):
        found.aspect(line(aspect["name"]), found.text_of(line(aspect["name"]), aspect.get("value")))
        _notes_on(found, aspect)
    found.skills(
        _("Skills"), [(line(each["name"]), each.get("rank")) for each in _named(found, sheet, "skills")]
    )
    for stunt in _named(found, sheet, "stunts"):
        _stunt(found, stunt)
    for track in _named(found, sheet, "tracks"):
        _track(found, track)
    for item in records(actor.get("items")):
        _extra(found, item)
    _details(found, details)
    if as_flag((budget := as_dict(sheet.get("override"))).get("active")):
        found.note(_("Own budget of refresh"), as_text(budget.get("refresh")))
        found.note(_("Own budget of skill points"), as_text(budget.get("skillPoints")))
    return found


def _named(found: Transcript, sheet: Record, key: str) -> Iterator[Record]:
    """Punctuation in a name once corrupted these sheets, and left entries with none."""
    for entry in records(sheet.get(key)):
        if line(entry.get("name")):
            yield entry
        else:
            found.remark(_("It has entries with no name. Whatever words they hold are in the notes."))
            found.note(_("Unnamed"), found.text_of(_("Unnamed"), entry))


def _notes_on(found: Transcript, entry: Record) -> None:
    name = line(entry["name"])
    found.aside(name, found.text_of(name, entry.get("notes")))


def _marks(entry: Record) -> list[bool]:
    """`boxes` leaves out those that a skill adds."""
    marks = [as_flag(each) for each in as_list(entry.get("box_values"))]
    return marks or [False] * min(as_number(entry.get("boxes")) or 0, MOST_BOXES)


def _stunt(found: Transcript, stunt: Record) -> None:
    name, skill = line(stunt["name"]), line(stunt.get("linked_skill"))
    actions = [ours for theirs, ours in ACTIONS.items() if as_flag(stunt.get(theirs))]
    cells: dict[str, object] = {}
    if skill not in ("", "None", "Special") or actions:
        cells = {
            "skill": "" if skill in ("None", "Special") else skill,
            "bonus": as_number(stunt.get("bonus")) or 0,
        }
        cells["action"] = actions[0] if len(actions) == 1 else ""
    if 1 < len(actions) < len(ACTIONS):
        found.remark(_("“%s” is for several actions, and will be offered on all four.") % name)
    if (cost := as_number(stunt.get("refresh_cost"))) not in (None, 1):
        cells["cost"] = cost
    found.stunt(
        name, paragraphs(*(found.text_of(name, stunt.get(key)) for key in ("description", "notes"))), **cells
    )
    found.track(name, _marks(stunt))


def _track(found: Transcript, track: Record) -> None:
    name, aspect, marks = line(track["name"]), as_dict(track.get("aspect")), _marks(track)
    text = found.text_of(name, aspect.get("name")) if not as_flag(aspect.get("as_name")) else ""
    is_locked = "enabled" in track and not as_flag(track["enabled"])
    if is_locked and not (text or any(marks)):
        return
    found.consequence(name, text, LEVELS.get(as_number(track.get("harm_can_absorb")), ""))
    label = as_text(track.get("label"))
    boxes = [
        str(box) if label == "escalating" else label.removeprefix("none") for box in range(1, len(marks) + 1)
    ]
    found.track(name, marks, boxes)
    _notes_on(found, track)


def _extra(found: Transcript, item: Record) -> None:
    name, extra = line(item.get("name")), payload(item)
    parts = [
        ("", html_in(extra.get("description"))),
        (_("Permissions"), extra.get("permissions")),
        (_("Costs"), extra.get("costs")),
        (_("Refresh"), as_number(extra.get("refresh")) or None),
        *as_dict(extra.get("actions")).items(),
    ]
    is_off = "active" in extra and not as_flag(extra["active"])
    if is_off:
        held = (entry for key in MAPS for entry in records(extra.get(key)))
        parts += [
            (line(each.get("name")), each.get("value") or each.get("rank") or each.get("description") or "—")
            for each in held
        ]
    texts = ((label, found.text_of(name, html)) for label, html in parts)
    told = paragraphs(*(f"{label}: {text}" if label else text for label, text in texts if text))
    found.extra(switched_off(name) if is_off else name, told)


def _details(found: Transcript, details: Record) -> None:
    points = as_dict(details.get("fatePoints"))
    found.number("fate_points", _("Fate points"), points.get("current"))
    found.number("refresh", _("Refresh"), points.get("refresh"))
    found.note(_("Boosts"), as_text(as_number(points.get("boosts")) or None))
    is_gms = as_flag(as_dict(details.get("notes")).get("GM"))
    for key, label, sight, home in (
        ("description", _("Description"), Sight.SHEET, "description"),
        ("pronouns", _("Pronouns"), Sight.SHEET, ""),
        ("biography", _("Biography"), Sight.SHEET, ""),
        ("notes", _("Notes"), Sight.GM if is_gms else Sight.SHEET, "gm_notes" if is_gms else "notes"),
    ):
        found.note(label, found.text_of(label, html_in(details.get(key)), sight), sight, home)
