"""Play through the API, in the table's words. Whatever is not said to be refused must succeed."""

from campaigns.models import GameSession
from characters import actions as characters
from characters.models import Character
from scenes.models import Aspect, Conflict, Exchange, Place, Scene
from tests.stored import columns_of, rows_of


class Refusal(Exception):
    def __init__(self, response):
        self.status, self.body = response.status_code, response.json()
        super().__init__(f"{self.status} {self.body['code']}: {self.body['detail']}")


def call(person, method, path, body=None):
    response = getattr(person.api, method)(f"/api/v1/{path}", body, format="json")
    if response.status_code >= 400:
        raise Refusal(response)
    return response.json() if response.content else None


def faces(total):
    """Four Fudge dice that add up to this."""
    return [1 if total > 0 else -1] * abs(total) + [0] * (4 - abs(total))


def state_of(campaign):
    """All that undo promises to bring back."""
    cast = [each for each in rows_of(Character, campaign, "campaign") if not each.deleted]
    state = {
        each.pk: {
            "standing": (each.name, each.owner_id, each.hidden, each.retired, each.approval, each.waived),
            "sharing": each.sharing,
            "sheet": {key: each.sheet[key] for key in each.sheet.fields},
        }
        for each in cast
    }
    for model in (GameSession, Scene, Place, Aspect, Conflict):
        state[model.__name__] = [columns_of(each) for each in rows_of(model, campaign) if not each.gone]
    standing = [each for each in rows_of(Exchange, campaign) if not each.undone]
    return state | {"exchanges": [(each.pk, each.state) for each in standing]}


class Game:
    def __init__(self, cast, dice):
        self.cast, self.dice = cast, dice
        self.path = f"campaigns/{cast.campaign.pk}/"
        self.iara, self.captain = Hero(self, cast.pc, cast.owner), Hero(self, cast.npc, cast.gm)
        self.unseen = Hero(self, cast.hidden_npc, cast.gm)

    def with_dice(self, dice):
        self.dice = dice
        return self

    def gm(self, method, path, /, **body):
        return call(self.cast.gm, method, path, body)

    def newcomer(self, name):
        return Hero(self, characters.create_character(self.cast.other.member, name), self.cast.other)

    def set_options(self, **options):
        self.gm("patch", self.path, options=options)

    def will_roll(self, total):
        if total is not None:
            self.dice(*faces(total))

    def prepare_scene(self, name, *heroes):
        scene = self.gm("post", self.path + "scenes/", name=name)["id"]
        for hero in heroes:
            self.gm("put", f"scenes/{scene}/cast/{hero.id}/")
        return scene

    def open_scene(self, name, *heroes):
        scene = self.prepare_scene(name, *heroes)
        self.gm("post", f"scenes/{scene}/open/")
        return scene

    def names_in(self, scene):
        return [each["name"] for each in self.gm("get", f"scenes/{scene}/")["cast"]]

    def end_scene(self, scene, keep=()):
        self.gm("post", f"scenes/{scene}/end/", keep=keep)

    def start_conflict(self, scene, **settings):
        return Fight(self, self.gm("post", f"scenes/{scene}/conflicts/", settings=settings)["id"])

    def start_session(self, keep=()):
        return self.gm("post", self.path + "session/start/", keep=keep)

    def chores(self, path):
        """Their keys, by what the GM reads."""
        return {each["label"]: each["key"] for each in self.gm("get", path)["results"]}

    def place(self, text, **more):
        return self.gm("post", self.path + "aspects/", text=text, **more)

    def aspects(self, person=None):
        found = call(person or self.cast.gm, "get", self.path + "aspects/")["results"]
        return {each["text"]: each for each in found}

    def free_uses(self, text):
        return [each["name"] for each in self.aspects()[text]["free_uses"]]

    def compel(self, aspect, **inputs):
        return Talk(self, self.gm("post", self.path + "moves/compel/", inputs={"aspect": aspect, **inputs}))

    def undo(self, number=None, by=None):
        return call(by or self.cast.gm, "post", f"{self.path}events/{number or self.cast.last_event}/undo/")

    def state(self):
        return state_of(self.cast.campaign)

    def refusal(self, act, /, *args, **kwargs):
        """The status and code with which this is refused. It must come with a sentence and change nothing."""
        before = self.state(), self.cast.last_event
        try:
            act(*args, **kwargs)
        except Refusal as refusal:
            error = refusal
        else:
            raise AssertionError("it was not refused")
        assert error.body["detail"].endswith(".")
        assert (self.state(), self.cast.last_event) == before
        return error.status, error.body["code"]


class Hero:
    """A character in the hands of whoever runs it."""

    def __init__(self, game, character, player):
        self.game, self.character, self.player = game, character, player
        self.id, self.path = character.pk, f"characters/{character.pk}/"

    def run_by(self, person):
        return Hero(self.game, self.character, person)

    def __getitem__(self, field):
        return self.game.cast.sheet(self.character)[field]

    @property
    def points(self):
        return self["fate_points"]

    @property
    def stress(self):
        return sum(self["physical_stress"])

    @property
    def consequences(self):
        return {slot: row["text"] for slot, row in self["consequences"].items() if row["text"]}

    def ref(self, field, part=""):
        """What moves call an aspect on this sheet."""
        return f"{self.character.key}.{field}.{part}"

    def change(self, **body):
        call(self.player, "patch", self.path, body)

    def write(self, **sheet):
        self.change(sheet=sheet)

    def aspect(self, text):
        return self.ref(
            "aspects", call(self.player, "post", self.path + "lists/aspects/", {"text": text})["id"]
        )

    def extra(self, name, **cells):
        return call(self.player, "post", self.path + "lists/extras/", {"name": name, **cells})["id"]

    def adjust(self, by):
        call(self.player, "post", self.path + "pools/fate_points/adjust/", {"by": by})
        return self.game.cast.last_event

    def tick(self, box):
        call(self.player, "post", self.path + "tracks/physical_stress/mark/", {"box": box})
        return self.game.cast.last_event

    def moves(self):
        found = call(self.player, "get", self.path + "moves/")["results"]
        return {move["key"]: {each["key"]: each for each in move["inputs"]} for move in found}

    def move(self, key, roll=None, **inputs):
        self.game.will_roll(roll)
        return Talk(self.game, call(self.player, "post", f"{self.path}moves/{key}/", {"inputs": inputs}))

    def odds(self, key, **inputs):
        return call(self.player, "post", f"{self.path}moves/{key}/odds/", {"inputs": inputs})

    def attack(self, target, margin, **inputs):
        """Both roll, so that the attack is ahead by this much before any shield."""
        talk = self.move("attack", 0, target=target.id, skill="art", modifier=margin, **inputs)
        return talk.say(target, "roll", 0, skill="art")

    def hit(self, target, margin, **inputs):
        return self.attack(target, margin, **inputs).say(self, "stand")


class Talk:
    """An exchange, as the last to answer was told it."""

    def __init__(self, game, told):
        self.game, self.told = game, told
        self.path = f"exchanges/{told['id']}/"

    def __getitem__(self, key):
        return (self.told["facts"] | self.told)[key]

    @property
    def totals(self):
        return [roll["total"] for roll in self["rolls"]]

    def seen_by(self, who):
        return call(getattr(who, "player", who), "get", self.path)

    def options(self, who):
        """Those that the table is waiting on."""
        prompts = [prompt for prompt in self.seen_by(who)["prompts"] if prompt["required"]]
        return {option["key"]: option for prompt in prompts for option in prompt["options"]}

    def send(self, who, step, prompt, option, **inputs):
        body = {"step": step, "prompt": prompt, "option": option, "inputs": inputs}
        self.told = call(getattr(who, "player", who), "post", self.path + "answer/", body)
        return self

    def say(self, who, option, roll=None, **inputs):
        now = self.seen_by(who)
        offering = [each["key"] for each in now["prompts"] if option in [o["key"] for o in each["options"]]]
        assert offering, f"{option} is not offered"
        self.game.will_roll(roll)
        return self.send(who, now["step"], offering[0], option, **inputs)

    def rule(self, option, roll=None, **inputs):
        return self.say(self.game.cast.gm, option, roll, **inputs)

    def undo(self):
        self.game.undo(self["event"])


class Fight:
    def __init__(self, game, pk):
        self.game, self.path = game, f"conflicts/{pk}/"

    def now(self, person=None):
        return call(person or self.game.cast.gm, "get", self.path)

    @property
    def order(self):
        return [each["id"] for each in self.now()["fighters"]]

    @property
    def turn(self):
        return next((each["id"] for each in self.now()["fighters"] if each["has_turn"]), None)

    @property
    def out(self):
        return {each["id"]: each["out"] for each in self.now()["fighters"] if each["out"]}

    def put(self, hero, **body):
        self.game.gm("put", f"{self.path}fighters/{hero.id}/", **body)

    def remove(self, hero):
        self.game.gm("delete", f"{self.path}fighters/{hero.id}/")

    def end_turn(self, hero, number=1, **more):
        call(hero.player, "post", f"{self.path}fighters/{hero.id}/end-turn/", {"round": number, **more})

    def end_round(self, number=None, keep=()):
        self.game.gm("post", self.path + "end-round/", round=number or self.now()["round"], keep=keep)

    def end(self, keep=()):
        self.game.gm("post", self.path + "end/", keep=keep)
