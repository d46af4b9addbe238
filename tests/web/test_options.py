"""OPTIONS, which no row names, on every route."""

from tests.web.routes import REQUESTS


def test_every_route_of_the_api_says_which_methods_it_takes(stage):
    for row in REQUESTS:
        if row.path.startswith("/api/v1/") and row.statuses[row.doer] < 400:
            response = stage.client(row, row.doer).options(stage.fill(row.path))
            assert (response.status_code, row.method in response["Allow"]) == (200, True), row.path


def test_no_route_gives_a_fault_or_saves_anything(stage):
    for row in {row.path: row for row in REQUESTS}.values():
        for role in "anonymous", "gm":
            assert stage.client(row, role).options(stage.fill(row.path)).status_code < 500, (role, row.path)
    assert stage.is_untouched()
