"""For the few queries of every click, where writing and planning the SQL cost more than running it."""

from collections.abc import Callable, Sequence
from functools import cache, wraps
from inspect import signature
from typing import Any, Generic, ParamSpec, TypeVar, cast

import msgspec
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, JSONField, Model, QuerySet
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
    return cast(DatabaseWrapper, connections[DEFAULT_DB_ALIAS]).send(sql, parameters)


def save(row: M) -> M:
    """What `row.save()` does for a model with no `save`, signals or defaults of the database's."""
    fields, insert, update = _saving(type(row))
    connection, is_new = connections[DEFAULT_DB_ALIAS], row.pk is None
    values = [field.get_db_prep_save(field.pre_save(row, is_new), connection) for field in fields]
    [(row.pk,)] = run(insert, values) if is_new else run(update, [*values, row.pk])
    row._state.adding, row._state.db = False, connection.alias
    return row


@cache
def _saving(model: type[Model]) -> tuple[list[Field[Any, Any]], str, str]:
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    table, columns = model._meta.db_table, ", ".join(f'"{field.column}"' for field in fields)
    blanks = ", ".join(["%s"] * len(fields))
    insert = f"INSERT INTO {table} ({columns}) VALUES ({blanks}) RETURNING id"
    return fields, insert, f"UPDATE {table} SET ({columns}) = ROW({blanks}) WHERE id = %s RETURNING id"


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
        rows, found = run(self.sql, given), []
        for row in self.compiler.apply_converters(rows, self.converters) if self.converters else rows:
            made = _loaded(self.model, self.names, row, self.alias)
            for name, at in self.compiler.annotation_col_map.items():
                vars(made)[name] = row[at]
            _add_related(made, row, self.populators)
            found.append(made)
        return found


def _loaded(model: type[M], names: Sequence[str], values: Sequence[Any], alias: str) -> M:
    """As `from_db` leaves it, in a third of the time: no model here has an `__init__` or its signals."""
    made, state = object.__new__(model), ModelState()
    state.adding, state.db = False, alias
    vars(made).update(zip(names, values, strict=False), _state=state)
    return made


def _add_related(made: Model, row: Sequence[Any], populators: Sequence[Any]) -> None:
    """What Django's RelatedPopulators do for `select_related`."""
    for each in populators:
        values, related = row[each.cols_start : each.cols_end], None
        if values[each.pk_idx] is not None:
            related = _loaded(each.model_cls, each.init_list, values, each.db)
            _add_related(related, row, each.related_populators)
            each.remote_setter(related, made)
        each.local_setter(made, related)


def _decode(text: str | None, *_context: object) -> Any:
    return None if text is None else msgspec.json.decode(text)
