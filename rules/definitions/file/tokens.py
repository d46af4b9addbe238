"""Just enough of TOML's syntax to tell its signs from its strings and comments, in one pass."""

import re
from collections.abc import Iterator

# No string needs its closing quote, or else each quote of a broken file would be read to the file's end.
_TOKEN = re.compile(
    r"""(?P<string> "{3}(?:[^"\\]|\\.|"(?!""))*+"{0,5} | '{3}(?:[^']|'(?!''))*+'{0,5}
                  | "(?:[^"\\\n]|\\.)*+"? | '[^'\n]*'? )
      | (?P<comment>\#[^\n]*) | (?P<word>[\w-]+) | (?P<opens>[\[{]) | (?P<closes>[\]}]) | [.=,\n]""",
    re.VERBOSE | re.DOTALL,
)


def tokens(text: str) -> Iterator[tuple[re.Match[str], int]]:
    """Each, with how many brackets are open after it."""
    depth = 0
    for token in _TOKEN.finditer(text):
        depth += (token.lastgroup == "opens") - (token.lastgroup == "closes")
        yield token, depth
