"""A Markdown parser that counts its steps, since some shapes of text take it minutes."""

from dataclasses import dataclass
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.parser_inline import ParserInline
from markdown_it.rules_block import StateBlock, paragraph
from markdown_it.rules_inline import StateInline

MAX_DEPTH = 16  # a quotation is one level, and a list two
MAX_STEPS = 120_000
STEPS_A_CHARACTER = 12
SPARE_STEPS = 1000
# What each costs, where one mark or run of words within a line costs 1.
LOOK_AT_LINE, START_BLOCK = 2, 8


class TooManySteps(Exception):
    pass


@dataclass
class Steps:
    """Those that one text has left. The parser finds them in its `env`, as "steps"."""

    left: int

    @classmethod
    def allowed_for(cls, text: str) -> "Steps":
        return cls(min(SPARE_STEPS + STEPS_A_CHARACTER * len(text), MAX_STEPS))

    def take(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise TooManySteps


def counting_parser(options: dict[str, Any]) -> MarkdownIt:
    parser = MarkdownIt()
    parser.inline = _CountingInlineParser()
    # At its own limit the library drops the rest of the text, so ours comes first.
    parser.configure("commonmark", options | {"maxNesting": MAX_DEPTH + 2})
    parser.block.ruler.before("table", "count", _count_line, {"alt": ["paragraph", "blockquote", "list"]})
    parser.block.ruler.after("count", "too_deep", _too_deep)
    parser.inline.ruler.before("text", "count", _count_mark)
    return parser


class _CountingInlineParser(ParserInline):
    def skipToken(self, state: StateInline) -> None:  # noqa: N802
        """The search for a link's end, which passes over what it has seen before without asking any rule."""
        state.env["steps"].take(1)
        super().skipToken(state)


def _count_mark(state: StateInline, _silent: bool) -> bool:
    state.env["steps"].take(1)
    return False


def _count_line(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    state.env["steps"].take(LOOK_AT_LINE if silent else START_BLOCK)
    if not silent and state.tokens and state.tokens[-1].type == "blockquote_open":
        state.env["steps"].take(end - start)  # it has read that far ahead, also without asking
    return False


def _too_deep(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    return state.level >= MAX_DEPTH and paragraph(state, start, end, silent)
