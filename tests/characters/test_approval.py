import pytest

from characters.models import Character
from tests.cast import page_of, refusal, route_of
from tests.play.game import Game
from tests.systems.casts import gather_for


def step(cast, person, name, **body):
    return person.api.post(route_of(cast.pc, f"{name}/"), body)


def test_a_sheet_goes_to_the_gm_back_and_through_while_play_goes_on(cast):
    steps = [(cast.owner, "submit", {}), (cast.gm, "send-back", {"note": "A concept?"})]
    steps += [(cast.owner, "submit", {}), (cast.gm, "approve", {})]
    reviews = []
    for person, name, body in steps:
        review = step(cast, person, name, **body).json()["review"]
        reviews.append((review["state"], review["note"], bool(review["findings"])))
        assert step(cast, cast.owner, "moves/test", inputs={"skill": "pilot"}).status_code == 201
    assert reviews == [
        ("submitted", "", True),
        ("sent_back", "A concept?", True),
        ("submitted", "", True),
        ("approved", "", False),
    ]
    assert refusal(step(cast, cast.owner, "submit")) == (409, "already_approved")


def test_the_gm_waives_one_limit_and_can_enforce_it_again(cast):
    def waived(**body):
        findings = step(cast, cast.gm, "waive", code="pyramid_over_4", **body).json()["review"]["findings"]
        return [finding["code"] for finding in findings if finding["waived"]]

    assert refusal(step(cast, cast.gm, "waive", code="pyramid_over_4")) == (409, "nothing_to_waive")
    cast.owner.api.patch(route_of(cast.pc), {"sheet": {"skills": {"will": 4}}})
    assert waived() == waived() == ["pyramid_over_4"]
    assert waived(waived=False) == []


def is_waived(cast, code, **sheet):
    findings = cast.owner.api.patch(route_of(cast.pc), {"sheet": sheet}).json()["review"]["findings"]
    return next(finding["waived"] for finding in findings if finding["code"] == code)


@pytest.mark.parametrize(
    ("system", "code", "waived", "worse"),
    [
        ("roll-under", "attributes_over", {"attributes": {"strength": 12}}, {"attributes": {"strength": 13}}),
        (
            "roll-under",
            "strength_out_of_range",
            {"attributes": {"strength": 9}},
            {"attributes": {"strength": 0}},
        ),
        ("fatebr", "pyramid_over_5", {"skills": {"will": 5}}, {"skills": {"art": 5}}),
        ("fate-core", "refresh", {"refresh": 4}, {"refresh": 5}),
    ],
)
def test_a_waiver_does_not_excuse_a_finding_that_gets_worse(db, system, code, waived, worse):
    cast = gather_for(system)
    assert not is_waived(cast, code, **waived)
    step(cast, cast.gm, "waive", code=code)
    assert (is_waived(cast, code), is_waived(cast, code, **worse)) == (True, False)
    step(cast, cast.gm, "waive", code=code)
    assert is_waived(cast, code)


def test_a_waiver_stored_as_a_bare_code_excuses_the_sheet_as_it_stood(db):
    cast = gather_for("roll-under")
    Character.objects.update(values={"attributes": {"strength": 13}}, waived=["attributes_over"])
    assert is_waived(cast, "attributes_over")
    excused = [is_waived(cast, "attributes_over", attributes={"strength": score}) for score in (12, 13, 14)]
    assert excused == [True, True, False]


def test_a_tally_is_marked_while_it_is_over_its_budget(db):
    cast = gather_for("roll-under")
    for strength, tag in (11, '"tag">25 of 25'), (12, '"tag failure">26 of 25'):
        cast.owner.api.patch(route_of(cast.pc), {"sheet": {"attributes": {"strength": strength}}})
        assert tag in cast.owner.pages.get(page_of(cast.pc)).text


def test_an_npc_needs_no_approval(cast):
    assert refusal(cast.gm.api.post(route_of(cast.npc, "approve/"))) == (409, "npc")


def test_undoing_enforce_gives_back_the_waiver_that_was_and_no_wider_one(db):
    cast, code = gather_for("roll-under"), "attributes_over"
    game = Game(cast, dice=None)
    is_waived(cast, code, attributes={"strength": 12})
    step(cast, cast.gm, "waive", code=code)
    step(cast, cast.gm, "waive", code=code, waived=False)
    enforced = cast.last_event
    is_waived(cast, code, attributes={"strength": 13})
    game.undo(enforced)
    assert [is_waived(cast, code, attributes={"strength": score}) for score in (13, 12)] == [False, True]
