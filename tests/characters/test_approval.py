from tests.cast import refusal, route_of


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


def test_an_npc_needs_no_approval(cast):
    assert refusal(cast.gm.api.post(route_of(cast.npc, "approve/"))) == (409, "npc")
