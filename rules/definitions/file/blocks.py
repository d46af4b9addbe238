"""A file as it was typed, cut up by what each piece says. A comment goes with what follows it."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field

from rules.definitions.file.tokens import tokens


@dataclass(frozen=True)
class Statement:
    """A heading, or a name and its value."""

    above: str = ""  # comments, empty lines, and its indent
    text: str = ""
    beside: str = "\n"  # to the end of its line
    line: int = field(default=0, compare=False)  # that its text starts on

    def __str__(self) -> str:
        return self.above + self.text + self.beside


@dataclass
class Block:
    """A heading and all that is under it. A name that is written with dots has several statements."""

    heading: Statement | None = None
    values: dict[str, list[Statement]] = field(default_factory=dict)
    blocks: dict[str, list["Block"]] = field(default_factory=dict)
    below: str = ""  # the comments that end the file

    def __str__(self) -> str:
        values = (each for statements in self.values.values() for each in statements)
        blocks = (each for named in self.blocks.values() for each in named)
        return "".join(map(str, [self.heading or "", *values, *blocks, self.below]))


def cut_up(text: str) -> Block:
    """Of valid TOML."""
    whole = block = Block()
    for statement in _statements(text):
        if not statement.text:
            whole.below = statement.above
        elif statement.text.startswith("["):
            block = _begin(whole, statement)
        else:
            (name,) = tomllib.loads(statement.text)
            block.values.setdefault(name, []).append(statement)
    return whole


def _begin(block: Block, heading: Statement) -> Block:
    names = tomllib.loads(heading.text)
    while isinstance(names, dict) and names:
        ((name, names),) = names.items()
        named = block.blocks.setdefault(name, [])
        if not named or isinstance(names, list):
            named.append(Block())
        block = named[-1]
    block.heading = heading
    return block


def _statements(text: str) -> Iterator[Statement]:
    done, start, end, lines = 0, None, 0, 0
    if text and not text.endswith("\n"):
        text += "\n"
    for token, depth in tokens(text):
        if token[0] != "\n" and token.lastgroup != "comment":
            start, end = token.start() if start is None else start, token.end()
        elif token[0] == "\n" and start is not None and not depth:
            line = lines + text.count("\n", done, start) + 1
            yield Statement(text[done:start], text[start:end], text[end : token.end()], line)
            lines += text.count("\n", done, token.end())
            done, start = token.end(), None
    yield Statement(text[done:])
