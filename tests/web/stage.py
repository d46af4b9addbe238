"""The cast, with one of everything that a route can name."""

import json
from contextlib import contextmanager
from datetime import timedelta
from functools import cache
from string import Template
from urllib.parse import urlsplit

from django.apps import apps
from django.db import connection, transaction
from django.test import Client
from django.test.client import ClientHandler
from django.utils import timezone

from accounts import links
from accounts.actions import create_token
from accounts.models import Token
from campaigns.actions import invite, set_cover
from campaigns.pictures import read_picture
from characters import actions as characters
from core.prepared import run
from destino.demo.people import demo_user
from scenes import actions as scenes
from scenes.models import Scene, SceneState
from tests.cast import gather
from tests.characters.files import character_file
from tests.characters.pictures import upload
from tests.game_changes.tables import as_upload
from tests.table.play import fight, make, open_scene
from tests.web.routes import AREAS, ROLES

# Signing in and trying to are not part of what a refused request must leave alone.
BOOKKEEPING = {"accounts_allowance", "accounts_receipt", "axes_accessattempt", "django_session"}
FILES = {"FILE": upload, "CHARACTER_FILE": character_file, "GAME_FILE": as_upload}


class Stage:
    def __init__(self):
        cast = self.cast = gather()
        gm, owner, pc = cast.gm.member, cast.owner.member, cast.pc.pk
        self._handler = ClientHandler(
            enforce_csrf_checks=False
        )  # one, or each client would load the middleware
        self.people = {role: getattr(cast, role, None) for role in ROLES}
        for person in filter(None, self.people.values()):
            # Now, because what a test makes is rolled back; and a token's first use is a write.
            person.api.get("/api/v1/me/")
            assert person.pages.cookies
        Token.objects.update(last_used_at=timezone.now() + timedelta(days=1))  # as is one minutes later
        welcome = links.first_account_link()
        cast.gm.user.is_owner = True
        cast.gm.user.save()
        deleted = characters.create_character(owner, "Gone").pk
        characters.delete_character(owner, deleted)
        set_cover(cast.gm.member, read_picture(upload()))
        characters.set_portrait(owner, pc, read_picture(upload()))
        self.names = {
            "c": cast.campaign.pk,
            "owner": owner.pk,
            "other": cast.other.member.pk,
            "account": cast.owner.user.pk,
            "token": create_token(cast.owner.user, "spare")[0].pk,
            "invite": invite(gm, "player").code,
            "spent_welcome": urlsplit(welcome).path,
            "password_link": urlsplit(links.password_link(cast.outsider.user)).path,
            "demo_link": urlsplit(links.demo_link(demo_user("Demo"))).path,
            "pc": pc,
            "npc": cast.npc.pk,
            "hidden": cast.hidden_npc.pk,
            "deleted": deleted,
            "aspect": characters.add_row(owner, pc, "aspects", {"text": "Salt in her veins"})["id"],
            "field": characters.add_field(owner, pc, {"label": "Luck", "kind": "pool"})["key"],
        }
        self.names |= self._secrets() | self._play()
        for area in AREAS:
            self.names |= area.props(self)
        characters.adjust_pool(owner, pc, "fate_points", -1)  # last, so that its player may undo it
        self.names["event"] = cast.last_event
        connection.check_constraints()  # now, or each test would check the stage's own rows again
        self._stored, self._writes = everything_stored(), writes_so_far()

    def is_untouched(self):
        """Whether every table is as it was built. They are compared only after a write."""
        if (writes := writes_so_far()) != self._writes:
            if everything_stored() != self._stored:
                return False
            self._writes = writes
        return True

    def _secrets(self):
        cast, gm = self.cast, self.cast.gm.member
        # As when a GM undoes the opening of a scene in which a fight has started.
        conflict = fight(cast, cast.hidden_npc)
        Scene.objects.filter(pk=conflict.scene_id).update(state=SceneState.PREPARED)
        scenes.set_picture(gm, conflict.scene_id, read_picture(upload()))
        return {
            "secret_scene": conflict.scene_id,
            "secret_conflict": conflict.pk,
            "secret_placed": scenes.place_aspect(gm, None, {"text": "Leaky", "hidden": True}).pk,
            "secret_event": cast.last_event,
            "secret_roll": make(cast.gm, cast.pc, "test", hidden=True, skill="alertness")["id"],
        }

    def _play(self):
        cast, gm = self.cast, self.cast.gm.member
        conflict = fight(cast, cast.pc, cast.npc)
        scenes.set_picture(gm, conflict.scene_id, read_picture(upload()))
        scenes.add_zone(gm, conflict.scene_id, {"name": "Bow"})
        return {
            "scene": conflict.scene_id,
            "zone": scenes.add_zone(gm, conflict.scene_id, {"name": "Bilge", "hidden": True}).id,
            "link": scenes.add_link(
                gm, conflict.scene_id, {"from": "Deck", "to": "Hold", "words": "Hatch"}
            ).id,
            "calm": open_scene(cast).pk,
            "conflict": conflict.pk,
            "placed": (placed := scenes.place_aspect(gm, conflict.scene_id, {"text": "Fog"})).pk,
            "ref": placed.key,
            "roll": make(cast.owner, cast.pc, "test", skill="pilot")["id"],
            "attack": make(cast.gm, cast.npc, "attack", target=cast.pc.pk)["id"],
        }

    def fill(self, text, **names):
        return Template(text).substitute(self.names | names)

    def body(self, row):
        body = json.loads(self.fill(row.body))
        return {key: FILES[value]() if str(value) in FILES else value for key, value in body.items()}

    def client(self, row, role):
        """A new one each time, since a request may sign it in or out."""
        person, client = self.people[role], Client(raise_request_exception=False)
        client.handler = self._handler
        if person and row.is_api:
            client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {person.token}"
        elif person:
            client.cookies.load({name: each.value for name, each in person.pages.cookies.items()})
        if row.method == "POST" and not row.is_api:
            client.defaults["HTTP_HX_REQUEST"] = "true"
        return client

    def send(self, row, role, body=None, path=None, **headers):
        client, path = self.client(row, role), path or self.fill(row.path)
        body = self.body(row) if body is None else body
        if row.method == "POST" and (not row.is_api or "FILE" in row.body):
            return client.post(path, body, headers=headers)
        text = json.dumps(body) if body else ""
        return client.generic(row.method, path, text, "application/json", headers=headers)


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


@cache
def our_tables():
    tables = sorted({model._meta.db_table for model in apps.get_models()} - BOOKKEEPING)
    return [table for table in tables if not table.startswith(("auth_", "django_"))]


def writes_so_far():
    """Postgres's own count for this transaction, which includes what was rolled back."""
    counts = " + ".join(f"pg_stat_get_xact_tuples_{how}(t)" for how in ("inserted", "updated", "deleted"))
    return run(f"SELECT sum({counts}) FROM unnest(%s::regclass[]) t", [our_tables()])


def everything_stored():
    """A digest of every table."""
    ours = our_tables()
    [sums] = run("SELECT " + ", ".join(f"(SELECT sum(hashtext(t::text)) FROM {name} t)" for name in ours), [])
    return dict(zip(ours, sums, strict=True))
