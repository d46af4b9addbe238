"""Makes every move on offer, and gives every answer that takes words, with a marker in each free text.

The ways to those answers are found from the declarations, on copies of the exchange that touch no database.
"""

from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from itertools import count, product

from characters.models import Character
from rules.inputs import Choice, Flag, Name, Number, Text, clean_all
from rules.play import GM, Play
from rules.refusals import Refusal
from scenes import actions
from scenes.actions.exchanges import mover, open_moves
from scenes.actions.rolls import NOTE
from scenes.api.moves import as_json
from scenes.models import Conflict, Exchange
from scenes.visible import VisibleExchange
from tests.stored import afresh, rows_of
from tests.table.shown import SECRET

MARKERS = (f"{SECRET}{number:04}" for number in count())
LONGEST = 12  # answers in one exchange


@dataclass(frozen=True)
class Planted:
    marker: str
    place: str  # move.input, or move.option.input
    kind: type  # of its input
    exchange: int


def texts_of(inputs):
    return [each for each in inputs if isinstance(each, Text | Name)]


def wordiest(prompt):
    return prompt.key, max(prompt.options, key=lambda each: bool(texts_of(each.inputs))).key


class LoadedDice:
    """The mover's fall high and everyone else's low. Or else all alike, which makes ties."""

    def __init__(self):
        self.alike, self.high = False, True

    def roll(self, faces):
        return faces[len(faces) // 2 if self.alike else -self.high]


class Planter:
    def __init__(self, cast, dice, reader):
        self.cast, self.dice, self.reader = cast, dice, reader
        self.planted, self.covered, self.declared, self.offered = [], set(), set(), set()
        self.witnessed = set()  # the exchanges that the reader saw
        self.prompts = {reader: "", cast.gm: ""}  # they leave no trace once they are answered
        self.sheets = {each.pk: each.values for each in Character.objects.all()}

    def play_all(self, person, character, target, secrets, hidden=False):
        """Every move, in each way that brings words of one of the `secrets` to a place not yet covered."""
        self.mover, self.target = character.key if character else GM, str(target.pk)
        self.secrets = [each.key if each else GM for each in secrets]
        pk, self.hidden = character and character.pk, hidden
        for move in open_moves(person.member, *mover(self._seat(person), pk)):
            table, actor = mover(self._seat(person), pk)
            self.offered.add(move.key)
            self.declared |= {f"{move.key}.{each.key}" for each in texts_of(move.inputs(table, actor))}
            for way in list(self._ways(move, table, actor)):
                self._play(person, pk, move, way)
                self._set_the_table_back()

    def _ways(self, move, table, actor):
        inputs, as_gm, tried = move.inputs(table, actor), mover(self._seat(self.cast.gm), None)[0], []
        for alike, aimed in product((False, True), (True, False)):
            self.dice.alike, self.aimed = alike, aimed
            for plain in (False, True):
                self.dice.high = True
                with suppress(Refusal):
                    given = clean_all(inputs, self._fill(inputs, plain))
                    state = move.start(Play(table, self.dice), actor, given)
                    where = move.key, self.hidden, len(state.involved) > 1
                    if (start := (alike and move.rolls, where)) not in tried:
                        tried.append(start)
                        fresh = self._covers(where, self.mover, [*inputs, NOTE])
                        for path in list(self._paths(as_gm, state, where, set())) or [[]] * fresh:
                            yield alike, aimed, plain, path
                    break

    def _paths(self, table, state, where, taken):
        """Invokes, amendments and reopening are left out: they lead only to the same prompts again."""
        for prompt in state.prompts(table):
            for option in prompt.options:
                is_aside = option.minor and option.inputs and not texts_of(option.inputs)
                if is_aside or option.key == "reopen" or (step := (prompt.key, option.key)) in taken:
                    continue
                taken.add(step)
                after, self.dice.high = deepcopy(state), prompt.who == self.mover
                with suppress(Refusal):
                    chosen = after.option(table, *step)[1]
                    play = Play(table, self.dice, carry_out_now=lambda effect: table)
                    after.answer(play, chosen, self._fill(option.inputs))
                    fresh = self._covers((*where, prompt.key), prompt.who, option.inputs)
                    further = list(self._paths(table, after, where, taken))
                    yield from ([step, *rest] for rest in further or [[]] * fresh)

    def _covers(self, where, speaker, inputs):
        """Whether any of these is new."""
        places = {(*where, each.key) for each in texts_of(inputs)}
        fresh = places - self.covered if speaker in self.secrets else set()
        self.covered |= fresh
        return bool(fresh)

    def _fill(self, inputs, plain=False):
        """With `plain` the first text is a number or a known name, for a move that takes no other."""
        given, texts = {}, texts_of(inputs)
        for each in inputs:
            if plain and each in texts[:1]:
                given[each.key] = next(iter(getattr(each, "choices", "1")))
            elif each in texts:
                given[each.key] = next(MARKERS)
            elif isinstance(each, Choice) and self.aimed and self.target in each.choices:
                given[each.key] = self.target
            elif isinstance(each, Choice) and each.required:
                given[each.key] = each.default or next(iter(each.choices), "")
            elif isinstance(each, Number) and each.required and each.default is None:
                given[each.key] = max(each.low, 0)
            elif isinstance(each, Flag) and each.key.endswith(f"_{self.target}"):
                given[each.key] = True
            elif isinstance(each, Flag) and each.key.startswith("target_"):  # a split needs two or more
                given[each.key] = each.key != f"target_{self.cast.pc.pk}"  # the reader stays a bystander
        return given

    def _play(self, person, pk, move, way):
        """Along its steps, and then on to the end, where words are placed or written down."""
        (self.dice.alike, self.aimed, plain, steps), self.dice.high = way, True
        inputs = move.inputs(*mover(self._seat(person), pk))
        given, note = self._fill(inputs, plain), next(MARKERS)
        exchange = actions.make_move(person.member, pk, move.key, given, self.hidden, note)
        self._note(exchange, move.key, self.mover, [*inputs, NOTE], given | {"note": note})
        for _turn in range(LONGEST):
            self.reader.member.campaign = exchange.campaign
            if (seen := VisibleExchange(self.reader.member, exchange)).is_seen:
                self.witnessed.add(exchange.pk)
                self.prompts[self.reader] += str(as_json(seen))
            visible_exchange = VisibleExchange(self.cast.gm.member, exchange)
            self.prompts[self.cast.gm] += str([each.prompt.detail for each in visible_exchange.questions])
            if not (steps or visible_exchange.questions):
                return
            step = steps.pop(0) if steps else wordiest(visible_exchange.questions[0].prompt)
            prompt, option = visible_exchange.move.option(visible_exchange.table, *step)
            given, self.dice.high = self._fill(option.inputs), prompt.who == self.mover
            exchange = actions.answer(visible_exchange.member, exchange.pk, exchange.step, *step, given)
            self._note(exchange, f"{move.key}.{option.key}", prompt.who, option.inputs, given)

    def _note(self, exchange, place, speaker, inputs, given):
        for each in inputs:
            if speaker in self.secrets and SECRET in str(marker := given.get(each.key)):
                self.planted.append(Planted(marker, f"{place}.{each.key}", type(each), exchange.pk))

    def _set_the_table_back(self):
        """Without an undo, so that the log keeps all that was said."""
        Exchange.objects.filter(waiting=True).update(waiting=False)
        Conflict.objects.update(acted={}, out={}, passed_by="")
        for character in rows_of(Character, self.cast.campaign):
            if character.values != self.sheets[character.pk]:
                Character.objects.filter(pk=character.pk).update(values=self.sheets[character.pk])

    def _seat(self, person):
        person.member.campaign = afresh(person.member).campaign
        return person.member
