"""Parsing takes time and memory by the value, and 20 MB of `[[],[],…]` hold seven million."""

import re
from itertools import accumulate

MAX_VALUES = 500_000
# The closing quote is optional, or a string that lacks it would be read again from each escaped quote.
STRING = re.compile(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?', re.DOTALL)


def holds_too_many_values(*texts: str) -> bool:
    """Told without parsing, by the punctuation. What passes holds at most twice the limit."""
    if sum(map(_values_by_punctuation, texts)) <= MAX_VALUES:
        return False
    # Some of it may be inside strings, of which a value has at most two: its key and itself.
    bare = (STRING.sub("", text, count=2 * MAX_VALUES) for text in texts)
    return any(total > MAX_VALUES for total in accumulate(map(_values_by_punctuation, bare)))


def _values_by_punctuation(text: str) -> int:
    return max(text.count(","), text.count("[") + text.count("{"))
