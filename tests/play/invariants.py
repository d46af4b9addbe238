"""What holds in a campaign of any game, whatever has been played, edited or undone in it."""

import json
from collections import Counter

from campaigns.log import Reading, events_of
from campaigns.models import GameSession
from rules.sheets import Pool, Track
from scenes.fighters import fighters
from scenes.in_play import InPlay
from scenes.models import Conflict, Place, SceneState
from scenes.visible import waiting_for
from tests.stored import rows_of


def check_table(gm):
    in_play = InPlay.of(gm.campaign)
    sessions_follow_one_another(in_play)
    everyone_is_in_one_place(in_play)
    nobody_has_acted_ahead_of_the_round(in_play)
    for conflict in in_play.conflicts.values():
        the_turn_is_with_someone_who_stands(gm, conflict)
    for character in in_play.active.values():
        pools_are_within_their_limits(character.sheet)
    boxes_show_the_last_mark_that_stands(in_play)
    every_question_can_be_answered(gm)


def sessions_follow_one_another(in_play):
    sessions = [each for each in rows_of(GameSession, in_play.campaign) if not each.gone]
    sessions.sort(key=lambda each: each.number)
    assert [each.number for each in sessions] == list(range(1, len(sessions) + 1))
    assert all(each.ended for each in sessions[:-1])


def everyone_is_in_one_place(in_play):
    places = [each for each in _in_scenes(Place, in_play) if each.scene.is_open and not each.gone]
    assert not _twice(each.character_id for each in places), "in two open scenes"
    conflicts = _in_scenes(Conflict, in_play)
    begun = [each for each in conflicts if not each.gone]
    assert all(each.scene.state != SceneState.PREPARED for each in begun), "fought in a scene to come"
    assert not any(each.gone and each.ended for each in conflicts), "ended, but never begun"
    running = [each for each in begun if not each.ended]
    assert all(each.scene.is_open for each in running), "a conflict in a scene that is not open"
    fighting = [(key, each) for each in running for key in each.order if key in in_play.active]
    assert not _twice(key for key, _conflict in fighting), "in two conflicts"
    for key, conflict in fighting:
        if key in in_play.places or not in_play.active[key].is_npc:
            assert in_play.scene_of(in_play.active[key]) == conflict.scene, "fighting from another scene"


def nobody_has_acted_ahead_of_the_round(in_play):
    for conflict in _in_scenes(Conflict, in_play):
        assert conflict.gone or max(conflict.acted.values(), default=0) <= conflict.round


def the_turn_is_with_someone_who_stands(gm, conflict):
    for fighter in fighters(gm, conflict):
        sheet = fighter.character.sheet
        assert not (fighter.has_turn and (fighter.out or fighter.acted))
        if "hit_points" in sheet.fields:
            assert (fighter.out == "down") == (sheet["hit_points"] <= 0)
        if "standing" in sheet.fields:
            assert fighter.out or sheet["standing"] > 0


def pools_are_within_their_limits(sheet):
    for key, field in sheet.fields.items():
        if isinstance(field, Pool):
            assert field.floor <= sheet[key] <= field.ceiling


def boxes_show_the_last_mark_that_stands(in_play):
    """So a hit that is undone takes no later hit with it."""
    standing = in_play.campaign.events.filter(kind="sheet.marked", undone=False, undoing=False)
    last = {}
    for who, told, secret in standing.order_by("number").values_list("subject", "public", "secret"):
        if isinstance(in_play.characters[who].sheet.fields.get(told["field"]), Track):
            last |= {(who, told["field"], box): bool(marked) for box, marked in secret["after"].items()}
    for (who, key, box), marked in last.items():
        sheet = in_play.characters[who].sheet
        assert sheet.fields[key].parts(sheet[key]).get(box, False) == marked, (key, box)


def every_question_can_be_answered(gm):
    for visible_exchange in waiting_for(gm):
        assert any(asked.prompt.options for asked in visible_exchange.prompts)
        assert all(asked.prompt.options for asked in visible_exchange.questions)
        assert visible_exchange.report.title


def the_ledger_adds_up(campaign, opening, since):
    """`opening` has what each pool held then, by character and field. No point moves without its line."""
    ledger = dict(opening)
    moved = campaign.events.filter(kind="pool.adjusted", number__gt=since).order_by("number")
    for who, told in moved.values_list("subject", "public"):
        if (who, told["field"]) in ledger:
            ledger[who, told["field"]] += told["by"]
            assert ledger[who, told["field"]] == told["current"] >= 0
    assert ledger == {key: held for key, held in points_of(campaign).items() if key in ledger}


def points_of(campaign):
    """Pools with no maximum, which nothing but their own lines can move."""
    return {
        (each.key, key): each.sheet[key]
        for each in campaign.characters.all()
        for key, field in each.sheet.fields.items()
        if isinstance(field, Pool) and field.maximum is None
    }


def the_unseen_is_not_named(member, name, since):
    reading = Reading(member.campaign, list(events_of(member.campaign).filter(number__gt=since)))
    assert name not in json.dumps([entry.as_json() for entry in reading.entries(member)], default=str)


def _in_scenes(model, in_play):
    return [each for each in rows_of(model, in_play.campaign, "scene") if not each.scene.gone]


def _twice(keys):
    return [key for key, count in Counter(keys).items() if count > 1]
