"""For the few queries of every click, where writing and planning the SQL cost more than running it."""

from collections.abc import Callable, Sequence
from functools import cache, wraps
from inspect import signature
from typing import Any, Generic, ParamSpec, TypeVar, cast

import msgspec
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, JSONField, Model, QuerySet
from django.db.models.base import ModelState
from django.db.models.expressions import RawSQL
from django.db.models.query import get_related_populators

from core.postgres.base import DatabaseWrapper
from core.postgres.statements import Parameters, Rows

M = TypeVar("M", bound=Model)
P = ParamSpec("P")


def prepared(build: Callable[P, QuerySet[M]]) -> Callable[P, list[M]]:
    """`build` is called once, with blanks for arguments, so it may only put them in filters."""

    @cache
    def statement() -> _Statement[M]:
        blanks: Any = map(_Blank, range(len(signature(build).parameters)))
        return _Statement(build(*blanks))  # type: ignore[call-arg]

    @wraps(build)
    def fetch(*args: P.args, **kwargs: P.kwargs) -> list[M]:
        return statement().fetch(args)

    return fetch


def among(values: list[Any], kind: str = "bigint") -> RawSQL:
    """For `__in`, whose SQL would otherwise depend on how many values there are."""
    return RawSQL(f"SELECT unnest(%s::{kind}[])", [values])


def run(sql: str, parameters: Parameters) -> Rows:
    """As a prepared statement, which Django's own cursors never are. Gives its rows."""
    return cast(DatabaseWrapper, connections[DEFAULT_DB_ALIAS]).run_prepared(sql, parameters)


class _Blank(Expression):
    def __init__(self, position: int) -> None:
        super().__init__()
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self]


class _Statement(Generic[M]):
    """What Django's ModelIterable works out each time that it is run."""

    def __init__(self, queryset: QuerySet[M]) -> None:
        self.model, self.alias = queryset.model, queryset.db
        self.compiler: Any = queryset.query.get_compiler(self.alias)
        self.sql, self.parameters = self.compiler.as_sql()
        columns = [column for column, _sql, _alias in self.compiler.select]
        self.names = [columns[at].target.attname for at in self.compiler.klass_info["select_fields"]]
        self.converters = self.compiler.get_converters(columns)
        for at, column in enumerate(columns):
            if isinstance(getattr(column, "target", None), JSONField):
                self.converters[at] = [_decode], column
        related = self.compiler.klass_info, self.compiler.select, self.alias
        self.populators = get_related_populators(*related)  # type: ignore[call-arg]

    def fetch(self, arguments: Sequence[Any]) -> list[M]:
        given = [arguments[each.position] if isinstance(each, _Blank) else each for each in self.parameters]
        found = []
        for row in self.compiler.apply_converters(run(self.sql, given), self.converters):
            # As `from_db` leaves it, in a third of the time: no model here has an `__init__` or its signals.
            made, state = object.__new__(self.model), ModelState()
            state.adding, state.db = False, self.alias
            vars(made).update(zip(self.names, row, strict=False), _state=state)
            for name, at in self.compiler.annotation_col_map.items():
                vars(made)[name] = row[at]
            for populator in self.populators:
                populator.populate(row, made)
            found.append(made)
        return found


def _decode(text: str | None, *_context: object) -> Any:
    return None if text is None else msgspec.json.decode(text)
