"""The few queries that every move makes, with their SQL built once.

The ORM takes several times longer to build such a query than the database takes to run it.
Everything else uses the ORM as usual.
"""

from collections.abc import Callable
from functools import cache, cached_property
from typing import Any, Generic, TypeVar

from django.db import connections
from django.db.models import Field, Model, QuerySet

Row = TypeVar("Row", bound=Model)


class Prepared(Generic[Row]):
    """`example` gives the query with any values. A call gives the real ones, in the same order."""

    def __init__(self, example: Callable[[], QuerySet[Row]]) -> None:
        self._example = example

    @cached_property
    def _compiled(self) -> tuple[type[Row], str, list[tuple[int, Any, Any]], list[str]]:
        example = self._example()
        compiler = example.query.get_compiler("default")
        sql, _ = compiler.as_sql()
        columns = [column for column, _, _ in compiler.select]
        converters = [
            (index, convert, column)
            for index, (chain, column) in compiler.get_converters(columns).items()
            for convert in chain
        ]
        return example.model, sql, converters, list(example.query.annotation_select)

    def __call__(self, *values: Any) -> list[Row]:
        model, sql, converters, annotations = self._compiled
        connection, found = connections["default"], []
        with connection.cursor() as cursor:
            cursor.execute(sql, values)
            rows = [list(row) for row in cursor.fetchall()]
        for row in rows:
            for index, convert, column in converters:
                row[index] = convert(row[index], column, connection)
            fields = len(row) - len(annotations)
            found.append(model.from_db("default", [], row[:fields]))
            vars(found[-1]).update(zip(annotations, row[fields:], strict=True))
        return found


def insert(model: type[Model], **values: Any) -> None:
    """Like `create`, but with no defaults and no signals."""
    _write(_insert_sql(model, tuple(values)), model, values)


def update(model: type[Model], pk: int, **values: Any) -> None:
    """Like `filter(pk=pk).update(...)`, for columns of the model's own table."""
    _write(_update_sql(model, tuple(values)), model, values, pk)


def lock_if(model: type[Model], pk: int, version: int) -> bool:
    """Locks the row, and returns True, if it is still at that version."""
    sql = _update_sql(model, ("version",)) + ' AND "version" = %s'
    return bool(_write(sql, model, {"version": version}, pk, version))


def _write(sql: str, model: type[Model], values: dict[str, Any], *more: Any) -> int:
    connection = connections["default"]
    ready = [_field(model, name).get_db_prep_save(v, connection) for name, v in values.items()]
    with connection.cursor() as cursor:
        cursor.execute(sql, [*ready, *more])
        return int(cursor.rowcount)


@cache
def _insert_sql(model: type[Model], names: tuple[str, ...]) -> str:
    columns = ", ".join(f'"{_field(model, name).column}"' for name in names)
    gaps = ", ".join(["%s"] * len(names))
    return f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({gaps})'


@cache
def _update_sql(model: type[Model], names: tuple[str, ...]) -> str:
    changes = ", ".join(f'"{_field(model, name).column}" = %s' for name in names)
    return f'UPDATE "{model._meta.db_table}" SET {changes} WHERE "{model._meta.pk.column}" = %s'


def _field(model: type[Model], name: str) -> "Field[Any, Any]":
    field = model._meta.get_field(name)
    assert isinstance(field, Field)
    return field
