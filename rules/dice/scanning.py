"""A place in typed dice, and what to say about what is wrong there."""

import re

from django.utils.translation import gettext as _

from rules.refusals import Invalid

SPACES = re.compile(r"\s*")
WORD_SO_FAR = re.compile(r"(?<=\s)[^\W\d]+\Z")
NO_SIDES = re.compile(r"[dдк]\b", re.IGNORECASE)
AMBIGUOUS_REROLL = re.compile(r"r[0-9<>=≤≥]", re.IGNORECASE)


def error(sentence: str, position: int) -> Invalid:
    return Invalid(sentence, code="bad_expression", field="expression", position=position)


class Scanner:
    def __init__(self, text: str) -> None:
        self.text = text
        self._move_to(0)

    @property
    def is_done(self) -> bool:
        return self.position == len(self.text)

    def sees(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self.text, self.position)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """With the spaces after it."""
        if found := pattern.match(self.text, self.position):
            self._move_to(found.end())
        return found

    def _move_to(self, position: int) -> None:
        spaces = SPACES.match(self.text, position)
        assert spaces, "the pattern matches the empty string"
        self.position = spaces.end()

    def expected(self, sentence: str) -> Invalid:
        """`sentence` quotes what stands here, and is followed by a hint if there is one."""
        position, char = self.position, self.text[self.position : self.position + 1]
        # The k of "keep" has been read as notation.
        if char.isalpha() and (word := WORD_SO_FAR.search(self.text[:position])):
            position = word.start()
        place = "".join(each if each.isprintable() else "�" for each in self.text[position : position + 20])
        return error(f"{sentence % place} {self._hint(char)}".rstrip(), position)

    def _hint(self, char: str) -> str:
        if self.sees(AMBIGUOUS_REROLL):
            return _("To reroll ones once, type 2d6ro1. To reroll them until none is left, type 2d6rr1.")
        if char in {*"<>=≤≥"}:
            return _("A comparison counts dice, and comes straight after them: 6d10>=7.")
        if char in {*".,"}:
            return _("Numbers in a roll are whole.")
        if self.sees(NO_SIDES):
            return _("A die needs its sides, as in 2d6.")
        if char.isalpha():
            return _("A note starts with #, and a label goes in square brackets: 1d8[fire] # to hit.")
        return ""
