"""Brackets, products and quotients of typed dice."""

import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}


@dataclass(frozen=True)
class Number:
    value: int
    label: str = ""


@dataclass(frozen=True)
class PoolAt:
    index: int  # among the pools of its expression


@dataclass(frozen=True)
class Negative:
    inner: "Node"


@dataclass(frozen=True)
class Brackets:
    inner: "Node"
    label: str = ""


@dataclass(frozen=True)
class Operation:
    sign: str
    left: "Node"
    right: "Node"


Node = Number | PoolAt | Negative | Brackets | Operation


def work_out(node: Node, pools: Sequence[Any], apply: Callable[[str, Any, Any], Any] | None = None) -> Any:
    """Each of the `pools` may be a total, or anything that `apply` can combine, such as its odds."""
    match node:
        case Number():
            return node.value
        case PoolAt():
            return pools[node.index]
        case Brackets():
            return work_out(node.inner, pools, apply)
        case Negative():
            return work_out(Operation("-", Number(0), node.inner), pools, apply)
    left, right = work_out(node.left, pools, apply), work_out(node.right, pools, apply)
    return apply(node.sign, left, right) if apply else OPERATORS[node.sign](left, right)


def span_of(sign: str, left: range | int, right: range | int) -> range:
    """From the least to the most that it can come to. A divisor must not span 0."""
    ends = [OPERATORS[sign](one, other) for one in ends_of(left) for other in ends_of(right)]
    return range(min(ends), max(ends) + 1)


def ends_of(span: range | int) -> tuple[int, int]:
    return (span, span) if isinstance(span, int) else (span[0], span[-1])


def pieces(node: Node) -> Iterator[str | int]:
    """As it is written: signs, numbers, [labels], and the index of each pool."""
    match node:
        case Number():
            yield str(node.value)
        case PoolAt():
            yield node.index
        case Negative():
            yield from ("-", *pieces(node.inner))
        case Brackets():
            yield from ("(", *pieces(node.inner), ")")
        case Operation():
            yield from (*pieces(node.left), node.sign, *pieces(node.right))
    if isinstance(node, Number | Brackets) and node.label:
        yield f"[{node.label}]"


def addends(node: Node, sign: int = 1) -> list[tuple[int, Number | PoolAt]] | None:
    """The terms with their signs, if it is no more than a sum."""
    match node:
        case Number() | PoolAt():
            return [(sign, node)]
        case Negative():
            return addends(node.inner, -sign)
        case Operation(sign="+" | "-"):
            left, right = addends(node.left, sign), addends(node.right, sign if node.sign == "+" else -sign)
            return left and right and left + right
    return None
