"""For the few queries that a hall runs many times a second.

To build a query's SQL takes Django four times as long as to run it and make the row.
"""

from collections.abc import Callable
from typing import Generic, TypeVar

from django.db import connection
from django.db.models import Model, QuerySet

Row = TypeVar("Row", bound=Model)


class PreparedQuery(Generic[Row]):
    """Finds a row, or None, with the SQL that `build` gave for the first values it was asked about.

    Those values have to be the query's only parameters, in order. It cannot `select_related`.
    """

    def __init__(self, build: Callable[..., QuerySet[Row]]) -> None:
        self._build = build
        self._built: dict[str, tuple[type[Row], str]] = {}

    def __call__(self, *values: int | str) -> Row | None:
        if connection.vendor not in self._built:
            rows = self._build(*values)
            sql, parameters = rows.query.sql_with_params()
            if tuple(parameters) != values:
                raise ValueError(f"The query's parameters are {parameters}, not {values}.")
            self._built[connection.vendor] = rows.model, sql
        model, sql = self._built[connection.vendor]
        return next(iter(model._default_manager.raw(sql, values)), None)
