"""Requests with more parts than Django will read are told which limit they broke."""

import pytest

from tests.characters.files import character_file

CROWDS = {
    "files": (lambda: {"file": [character_file(b"{}") for _ in range(101)]}, "100 files"),
    "fields": (lambda: {f"field-{number}": "x" for number in range(1001)}, "1000 fields"),
    "text": (lambda: {"note": "x" * 2**20 + "x"}, "1 MB"),
}


@pytest.mark.parametrize("headers", [{}, {"Idempotency-Key": "once"}], ids=["plain", "keyed"])
@pytest.mark.parametrize("crowd", CROWDS)
def test_a_crowded_form_is_told_its_limit(cast, crowd, headers):
    form, limit = CROWDS[crowd]
    for route in cast.route("characters/import/"), "/api/v1/campaigns/import/":
        answer = cast.gm.api.post(route, form(), format="multipart", headers=headers)
        assert answer.status_code == 400
        assert limit in answer.json()["detail"]
    for htmx in {}, {"HX-Request": "true"}:
        page = cast.gm.pages.post(f"{cast.table}characters/import/", form(), headers=headers | htmx)
        assert (page.status_code, limit in page.text) == (400, True)


def test_so_is_a_crowded_address(cast):
    query = "?" + "a=1&" * 1001
    for answer in cast.gm.api.get(cast.route(query)), cast.gm.pages.get(cast.table + query):
        assert (answer.status_code, "1000 fields" in answer.text) == (400, True)
