"""Everything that a member can read: each page, dialog and route, whether or not it is open to them."""

import re

from scenes.models import Conflict, Exchange, Scene
from tests.cast import page_of, route_of

SECRET = "Xyzzy"
ROLES = ("gm", "owner", "other", "spectator")


def addresses(cast):
    everyone = (cast.pc, cast.npc, cast.hidden_npc)
    lists = ("characters/?", "scenes/?")
    pages = [cast.table + tail for tail in ("?", *lists, "people/?", "log/?before=999&", "history/?")]
    tails = ("?", *lists, "characters/?deleted=true&", "events/?", "aspects/?", "exchanges/?")
    routes = [cast.route(tail) for tail in tails]
    pages += [page_of(each, tail) for each in everyone for tail in ("?", "history/?")]
    routes += [
        route_of(each, tail) for each in everyone for tail in ("?", "fields/?", "moves/?", "history/?")
    ]
    for scene in Scene.objects.all():
        pages += [f"/scenes/{scene.pk}/?"]
        routes += [f"/api/v1/scenes/{scene.pk}/{tail}?" for tail in ("", "map/")]
        routes += [cast.route(f"aspects/?scene={scene.pk}&")]
    pages += [f"/exchanges/{each.pk}/?" for each in Exchange.objects.all()]
    routes += [f"/api/v1/conflicts/{each.pk}/?" for each in Conflict.objects.all()]
    if Scene.objects.exists():
        moves = ("", "test/", "attack/", "compel/", "remove/")
        pages += [page_of(cast.pc, f"moves/{move}?") for move in moves]
    return pages, routes


def each_shown(cast, person, query=""):
    pages, routes = addresses(cast)
    for client, paths in (person.api, routes), (person.pages, pages):
        for path in paths:
            yield path, client.get(path + query).text


def all_shown(cast, person, query=""):
    return dict(each_shown(cast, person, query))


def knowers(cast, text=SECRET):
    return [
        role for role in ROLES if any(text in shown for _, shown in each_shown(cast, getattr(cast, role)))
    ]


def content(shown):
    """Without the frame, which names who is signed in, and the query that keeps a preview going."""
    inside = re.search(r'(?s)<fieldset id="content"[^>]*>(.*)</main>', shown)
    text = inside[1] if inside else "" if "<html" in shown else shown
    return re.sub(r"(\?|&amp;)as=\w*", "", text)


def check_preview(cast, person):
    theirs, preview = all_shown(cast, person), all_shown(cast, cast.gm, f"as={person.member.pk}")
    assert content(theirs[f"{cast.table}?"])
    for path, shown in theirs.items():
        assert content(preview[path]) == content(shown), path
