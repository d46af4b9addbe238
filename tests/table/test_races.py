from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from uuid import uuid4

import pytest
from django.db import connection

from campaigns.actions import change_role, delete_campaign, invite
from campaigns.live import presence
from campaigns.models import Campaign, Member
from journal.actions.personal import save_draft
from scenes.actions import create_scene
from tests.cast import route_of
from tests.table.wire import race


def test_racing_spends_never_overdraw_a_pool(live, cast):
    path, start = route_of(cast.pc, "pools/fate_points/adjust/"), cast.last_event
    answers = race(live, [(person.token, "POST", path, {"by": -3}) for person in [cast.owner, cast.gm] * 6])
    assert sorted(status for status, _ in answers) == [200] * 3 + [409] * 9
    assert [event["data"]["current"] for event in cast.gm.feed(start)] == [7, 4, 1]
    assert cast.sheet(cast.pc)["fate_points"] == 1


def test_racing_retries_act_once_and_all_get_the_first_answer(live, cast):
    start = cast.last_event
    roll = (cast.owner.token, "POST", cast.route("rolls/"), {"expression": "9d100"}, {"Idempotency-Key": "k"})
    answers = race(live, [roll] * 8)
    assert answers == [(201, answers[0][1])] * 8
    assert cast.last_event == start + 1


def test_two_gms_demoting_each_other_leave_one(live, cast):
    pairs = [(cast.gm, cast.other), (cast.other, cast.gm)]
    gms = Member.objects.filter(role="gm")
    for _ in range(5):
        for person in (cast.gm, cast.other):
            change_role(gms.first(), person.member.pk, "gm")
        calls = [
            (a.token, "PATCH", cast.route(f"members/{b.member.pk}/"), {"role": "player"}) for a, b in pairs
        ]
        assert sorted(status for status, _ in race(live, calls)) == [200, 403]
        assert gms.count() == 1


def test_racing_edits_of_different_parts_all_persist(live, cast):
    patches = [{"concept": "Pilot"}, {"skills": {"will": 1}}, {"skills": {"lore": 2}}]
    patches += [{"physical_stress": {box: True}} for box in "123"]
    race(live, [(cast.owner.token, "PATCH", route_of(cast.pc), {"sheet": patch}) for patch in patches])
    sheet = cast.sheet(cast.pc)
    assert (sheet["concept"], sheet["physical_stress"]) == ("Pilot", [True] * 3)
    assert sheet["skills"] == {"pilot": 4, "brawl": 3, "stealth": 3, "will": 1, "lore": 2}


def test_an_invitation_accepted_many_times_at_once_gives_one_seat(live, cast):
    path = f"/api/v1/invites/{invite(cast.gm.member, 'player').code}/accept/"
    assert {status for status, _ in race(live, [(cast.outsider.token, "POST", path)] * 6)} == {200}
    assert cast.outsider.user.seats.count() == 1


WRITTEN_OUTSIDE_THE_LOCK = {
    "campaigns_presence": lambda member, _scene: presence.report(uuid4(), [member.pk]),
    "journal_draft": lambda member, scene: save_draft(member, scene.pk, "story", "Half a line"),
}


@pytest.mark.parametrize("table", WRITTEN_OUTSIDE_THE_LOCK)
def test_an_open_page_cannot_spoil_the_deletion_of_its_campaign(transactional_db, cast, table):
    scene, refusals = create_scene(cast.gm.member, {"name": "The ford"}), []

    def write():
        with closing(connection), connection.cursor() as cursor:
            cursor.execute("SET lock_timeout = 20")
            try:
                WRITTEN_OUTSIDE_THE_LOCK[table](cast.gm.member, scene)
            finally:
                cursor.execute("RESET lock_timeout")

    def with_a_late_write(execute, sql, *rest):
        result = execute(sql, *rest)
        if sql.startswith(f'DELETE FROM "{table}"') and not refusals:
            with ThreadPoolExecutor(1) as threads:
                refusals.append(threads.submit(write).exception())
        return result

    with connection.execute_wrapper(with_a_late_write):
        delete_campaign(Member.objects.get(pk=cast.gm.member.pk))
    assert not Campaign.objects.filter(pk=cast.campaign.pk).exists()
    assert ["lock timeout" in str(refusal) for refusal in refusals] == [True]
