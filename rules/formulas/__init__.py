"""Arithmetic that a GM writes. It reaches the names that it is given, and nothing else."""

from rules.formulas.evaluating import evaluate, whole
from rules.formulas.scopes import FUNCTIONS, Formula, Scope
from rules.formulas.types import NUMBER, DiceType, RowsType, TableType, TextType, Type

__all__ = [
    "FUNCTIONS",
    "NUMBER",
    "DiceType",
    "Formula",
    "RowsType",
    "Scope",
    "TableType",
    "TextType",
    "Type",
    "evaluate",
    "whole",
]
