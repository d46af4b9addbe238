"""Puts together what two people made of the same text, word by word."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import accumulate

LINES = re.compile(r"[^\n]+|\n+")
# A link or a picture is one word: half of one writer's and half of another's would lead nowhere.
WORDS = re.compile(r"\[\[[^\[\]\n]*\]\]|!\[[^\[\]\n]*\]\([^()\s]*\)|\w+|\s+|.")
MOST_PAIRS = 1_000_000  # comparing more would hold the campaign's lock too long, so they count as rewritten
MOST_PASSAGES = 50  # likewise, of those that are compared word by word
CONTEXT = 40  # characters that are quoted on each side of a change


@dataclass(frozen=True, order=True)
class Edit:
    """These characters of the starting text became those words."""

    start: int
    end: int
    words: str


@dataclass(frozen=True)
class Collision:
    """A passage that both rewrote."""

    mine: str
    theirs: str

    @property
    def both(self) -> str:
        between = "\n\n" if "\n" in self.theirs + self.mine else " "
        return between.join(filter(None, [self.theirs, self.mine]))


@dataclass(frozen=True)
class Merge:
    passages: Sequence[str | Collision]

    @property
    def collisions(self) -> list[Collision]:
        return [each for each in self.passages if isinstance(each, Collision)]

    def quoted(self) -> Iterator[dict[str, str]]:
        """Each collision, with the words `before` and `after` it."""
        theirs = [each if isinstance(each, str) else each.theirs for each in self.passages]
        for at, each in enumerate(self.passages):
            if isinstance(each, Collision):
                before, after = leading_up("".join(theirs[:at])), trailing_off("".join(theirs[at + 1 :]))
                yield {"before": before, "mine": each.mine, "theirs": each.theirs, "after": after}

    def text(self, keeping: str = "both") -> str:
        """`keeping` settles every collision: "mine", "theirs" or "both"."""
        settled = (each if isinstance(each, str) else getattr(each, keeping) for each in self.passages)
        return "".join(settled).strip()


def merge(base: str, mine: str, theirs: str) -> Merge:
    passages: list[str | Collision] = []
    done = 0
    for start, end, own, other in _stretches(edits(base, mine), edits(base, theirs)):
        was, ours, their = (_edited(base, start, end, each) for each in ([], own, other))
        passages.append(base[done:start])
        if ours in (was, their):
            passages.append(their)
        elif their == was:
            passages.append(ours)
        else:
            passages.append(Collision(ours, their) if was else _both_added(ours, their, is_alone=not base))
        done = end
    return Merge([*passages, base[done:]])


def edits(before: str, after: str) -> list[Edit]:
    """In order. Lines are compared first, and then the words of those that differ."""
    found: list[Edit] = []
    passages = list(_differences(before, after, LINES))
    for lines in passages[:MOST_PASSAGES]:
        for edit in _differences(before[lines.start : lines.end], lines.words, WORDS):
            start, end, words = lines.start + edit.start, lines.start + edit.end, edit.words
            if start == end and words[0] in ".!?" and before[end : end + 1] == words[0]:
                start, end, words = start + 1, end + 1, words[1:] + words[0]  # a sentence ends with its stop
            # Blanks that happen to match do not make two edits of one rewritten phrase.
            if found and not (between := before[found[-1].end : start]).strip(" "):
                last = found.pop()
                start, words = last.start, last.words + between + words
            found.append(Edit(start, end, words))
    return found + passages[MOST_PASSAGES:]


def leading_up(text: str) -> str:
    """The last few words of its last line."""
    line = text.rpartition("\n")[2]
    return line if len(line) <= CONTEXT else "…" + line[-CONTEXT:].partition(" ")[2]


def trailing_off(text: str) -> str:
    """The first few words of its first line."""
    line = text.partition("\n")[0]
    return line if len(line) <= CONTEXT else line[:CONTEXT].rpartition(" ")[0] + "…"


def _differences(before: str, after: str, token: re.Pattern[str]) -> Iterator[Edit]:
    old, new = token.findall(before), token.findall(after)
    head = _in_common(old, new)
    tail = _in_common(old[head:][::-1], new[head:][::-1])
    offsets = list(accumulate(map(len, old), initial=0))[head:]
    old, new = old[head : len(old) - tail], new[head : len(new) - tail]
    if len(old) * len(new) > MOST_PAIRS:
        yield Edit(offsets[0], offsets[len(old)], "".join(new))
        return
    for tag, start, end, first, last in SequenceMatcher(None, old, new).get_opcodes():
        if tag != "equal":
            yield Edit(offsets[start], offsets[end], "".join(new[first:last]))


def _in_common(one: Sequence[str], other: Sequence[str]) -> int:
    differing = (index for index, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))


def _stretches(mine: list[Edit], theirs: list[Edit]) -> list[tuple[int, int, list[Edit], list[Edit]]]:
    """The edits that overlap, or that add at the same spot, with the stretch of text that they cover."""
    found: list[tuple[int, int, list[Edit], list[Edit]]] = []
    for edit, is_mine in sorted([*((each, True) for each in mine), *((each, False) for each in theirs)]):
        joins = found and (edit.start < found[-1][1] or (edit.start, edit.end) == found[-1][:2])
        start, end, own, other = found.pop() if joins else (edit.start, edit.end, [], [])
        (own if is_mine else other).append(edit)
        found.append((start, max(end, edit.end), own, other))
    return found


def _edited(base: str, start: int, end: int, made: Sequence[Edit]) -> str:
    parts = []
    for edit in made:
        parts += [base[start : edit.start], edit.words]
        start = edit.end
    return "".join([*parts, base[start:end]])


def _both_added(mine: str, theirs: str, *, is_alone: bool) -> str:
    """Theirs came first. One that holds the other whole is the same addition, saved again with more."""
    for longer, shorter in (mine, theirs), (theirs, mine):
        words, held = WORDS.findall(longer), WORDS.findall(shorter)
        if held in (words[: len(held)], words[-len(held) :]):
            return longer
    if not is_alone:
        return theirs + (" " if theirs[-1].isalnum() and mine[0].isalnum() else "") + mine
    return f"{theirs}\n\n{mine}"
