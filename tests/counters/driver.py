"""A counter driven through the API. Levels and boxes are counted from 1, at the bottom."""


class Driven:
    def __init__(self, cast, **body):
        self.cast, self.gm = cast, cast.gm.api
        made = self.gm.post(cast.route("counters/"), body)
        assert made.status_code == 201, made.json()
        self.id = made.json()["id"]
        self.url = f"/api/v1/counters/{self.id}/"

    def read(self, person=None):
        return (person or self.cast.gm).api.get(self.url).json()

    def levels(self, side="main", person=None):
        return next(track["levels"] for track in self.read(person)["tracks"] if track["side"] == side)

    def filled(self, side="main"):
        return [sum(box["marked"] for box in level["boxes"]) for level in self.levels(side)]

    def texts(self, person=None):
        return [[box["text"] for box in level["boxes"]] for level in self.levels(person=person)]

    def triggers(self, side="main", person=None):
        return [level["trigger"] and level["trigger"]["state"] for level in self.levels(side, person)]

    def key(self, level, side="main"):
        return self.levels(side)[level - 1]["key"]

    def level(self, level, tail="", side="main"):
        return f"{self.url}levels/{self.key(level, side)}/{tail}"

    def entry(self, severity, **more):
        return {"counter": self.id, "severity": severity, **more}

    def enter(self, *severities, by=None, **more):
        for severity in severities:
            reply = enter(self.cast, self.entry(severity, **more), by=by)
        return reply

    def entered(self, *severities, **more):
        """The number of each entry's event."""
        numbers = []
        for severity in severities:
            numbers.append(self.cast.last_event + 1)
            assert self.enter(severity, **more).status_code == 200
        return numbers

    def ending(self):
        read = self.read()
        return read["closed"], read["winner"]


def enter(cast, *entries, by=None, **more):
    return (by or cast.gm).api.post(cast.route("counters/entries/"), {"entries": entries, **more})


def undo(cast, number=None, by=None):
    return (by or cast.gm).api.post(cast.route(f"events/{number or cast.last_event}/undo/"))


def refusal(reply):
    return reply.status_code, reply.json()["code"]
