import pytest

from tests.table.play import open_scene


class Ferry:
    """An open scene with a Deck and a Hold, through the API. The visible NPC is on the Deck."""

    def __init__(self, cast):
        self.cast, self.pk = cast, open_scene(cast, cast.npc).pk

    def send(self, method, tail="", body=None, by=None):
        return getattr((by or self.cast.gm).api, method)(f"/api/v1/scenes/{self.pk}/{tail}", body)

    def do(self, *args, **kwargs):
        """Gives the number of its last event."""
        response = self.send(*args, **kwargs)
        assert response.status_code < 300, response.text
        return self.cast.last_event

    def zones(self, by=None):
        return {each["name"]: each for each in self.send("get", "map/", by=by).json()["zones"]}

    def links(self, by=None):
        return self.send("get", "map/", by=by).json()["links"]

    def boxes(self, by=None):
        return {
            name: [each[key] for key in ("x", "y", "width", "height")]
            for name, each in self.zones(by).items()
        }

    def standing(self, by=None):
        return {each["name"]: each["zone"] for each in self.send("get", by=by).json()["cast"]}

    def aspects(self, by=None):
        found = (by or self.cast.gm).api.get(self.cast.route("aspects/")).json()["results"]
        return {each["text"]: each["zone"] for each in found}

    def add(self, name, **more):
        return self.do("post", "zones/", {"name": name, **more})

    def change(self, zone, **values):
        return self.do("patch", f"zones/{self.zones()[zone]['id']}/", values)

    def remove(self, zone):
        return self.do("delete", f"zones/{self.zones()[zone]['id']}/")

    def link(self, one, other, **more):
        return self.do("post", "links/", {"from": one, "to": other, **more})

    def move(self, character, zone, by=None):
        return self.do("put", f"cast/{character.pk}/", {"zone": zone}, by=by)

    def place(self, text, zone, **more):
        return self.cast.gm.api.post(
            self.cast.route("aspects/"), {"text": text, "scene": self.pk, "zone": zone, **more}
        )

    def undo(self, number, by=None):
        return (by or self.cast.gm).api.post(self.cast.route(f"events/{number}/undo/"))


@pytest.fixture
def ferry(cast):
    return Ferry(cast)
