"""Who may do what: every row in rows/, for every role."""

from collections import defaultdict
from string import Template
from urllib.parse import urlsplit

from django.urls import URLResolver, get_resolver, resolve

from accounts.actions import create_token
from accounts.models import Token
from destino.web.headers import IN_OWN_FRAMES, POLICY, WITH_INLINE_PICTURES
from tests.web.routes import AREAS, REQUESTS, ROLES, each
from tests.web.stage import undone


def patterns(resolver, prefix=""):
    for entry in resolver.url_patterns:
        route = prefix + str(entry.pattern)
        yield from patterns(entry, route) if isinstance(entry, URLResolver) else [route]


def rows_by_pattern(stage):
    found = defaultdict(list)
    for row in REQUESTS:
        found[resolve(urlsplit(stage.fill(row.path)).path).route].append(row)
    return found


@each(REQUESTS)
def test_each_role_gets_its_status_and_a_refusal_saves_nothing(stage, row):
    statuses = {}
    for role in ROLES:
        with undone():
            response = stage.send(row, role)
            statuses[role] = response.status_code
            policy = WITH_INLINE_PICTURES if row.path == "/api/docs/" else POLICY
            is_framed = row.path == "/characters/$pc/?framed=1" and response.status_code in (200, 404)
            assert response["Content-Security-Policy"] == (IN_OWN_FRAMES if is_framed else policy)
            assert response["X-Frame-Options"] == ("SAMEORIGIN" if is_framed else "DENY")
            assert response.status_code < 400 or stage.is_untouched(), role
    assert statuses == row.statuses


def test_the_stage_notices_each_kind_of_write(stage):
    for write in (
        lambda: create_token(stage.cast.gm.user, "new"),
        lambda: Token.objects.update(name="changed"),
        lambda: Token.objects.all().delete(),
    ):
        assert stage.is_untouched()
        with undone():
            write()
            assert not stage.is_untouched()


def test_every_url_pattern_has_a_row(stage):
    assert set(patterns(get_resolver())) == set(rows_by_pattern(stage))


def test_every_method_has_a_row(stage):
    for pattern, rows in rows_by_pattern(stage).items():
        row = rows[0]
        answers = (stage.client(row, role).trace(stage.fill(row.path)) for role in ("gm", "anonymous"))
        allowed = next((answer["Allow"] for answer in answers if answer.status_code == 405), "any method")
        assert set(allowed.split(", ")) - {"HEAD", "OPTIONS"} == {row.method for row in rows}, pattern


# For each name in a path, the name of something of its kind that players may not know of.
SECRETS = {
    "pc": "hidden",
    "npc": "hidden",
    "scene": "secret_scene",
    "calm": "secret_scene",
    "conflict": "secret_conflict",
    "placed": "secret_placed",
    "roll": "secret_roll",
    "attack": "secret_roll",
    "event": "secret_event",
    **{name: secret for area in AREAS for name, secret in area.SECRETS.items()},
}


@each([row for row in REQUESTS if SECRETS.keys() & Template(row.path).get_identifiers()])
def test_a_secret_answers_as_something_that_does_not_exist(stage, row):
    def answers(**names):
        path = stage.fill(row.path, **names)
        spoilt = dict.fromkeys(stage.body(row), "\0")
        for body, query in ((None, ""), (spoilt, ""), (None, "&as=any" if "?" in path else "?as=any")):
            response = stage.send(row, "owner", body, path + query)
            yield response.status_code, response.content if row.is_api else None

    for name in SECRETS.keys() & Template(row.path).get_identifiers():
        assert list(answers(**{name: stage.names[SECRETS[name]]})) == list(answers(**{name: 0})), name
