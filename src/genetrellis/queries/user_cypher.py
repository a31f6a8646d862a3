"""Runs a user's own Cypher."""

import logging
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice
from types import NoneType
from typing import Any

import neo4j
import neo4j.spatial
import numpy as np
import pandas as pd
from neo4j.exceptions import ClientError, DatabaseError

from genetrellis.errors import InputError
from genetrellis.progress import working
from genetrellis.queries.graph import Graph

log = logging.getLogger(__name__)


@working("Running the query")
def run_cypher(
    graph: Graph, cypher: str, parameters: Mapping[str, Any], *, write: bool, warn: bool = True
) -> pd.DataFrame:
    """The rows as a table, with nodes and relationships as dicts of their properties."""
    [table] = cypher_parts(graph, cypher, parameters, None, write=write, warn=warn)
    return table


def cypher_parts(
    graph: Graph,
    cypher: str,
    parameters: Mapping[str, Any],
    size: int | None,
    *,
    write: bool = False,
    warn: bool = True,
) -> Generator[pd.DataFrame, None, None]:
    """The rows as they arrive, in tables of `size` rows. The last one is shorter, and may be empty."""
    if not cypher.strip():
        raise InputError("The query is empty. Give Cypher, such as: MATCH (g:Gene) RETURN count(g)")
    access = neo4j.WRITE_ACCESS if write else neo4j.READ_ACCESS
    try:
        with _quiet_driver(), graph.session(access, size or -1, notifications_min_severity="WARNING") as session:
            result = _started(session, cypher, parameters)
            keys, records = result.keys(), iter(result)
            while len(rows := list(islice(records, size))) == size:
                yield _table(keys, rows)
            statuses = result.consume().gql_status_objects
    except (ClientError, DatabaseError) as error:
        if error.code == "Neo.ClientError.Statement.AccessMode":
            raise InputError("This query changes the graph. Add --write to allow that.") from error
        raise InputError(f"Neo4j refused the query: {error.message}") from error
    unknown = [status for status in statuses if status.classification == neo4j.NotificationClassification.UNRECOGNIZED]
    for warning in dict.fromkeys(status.status_description for status in unknown if warn):
        log.warning("Neo4j warns: %s", warning.removeprefix("warn: "))
    yield _table(keys, rows)


@contextmanager
def _quiet_driver() -> Iterator[None]:
    """The driver would log each warning too, as a long record."""
    logger, nothing = logging.getLogger("neo4j.notifications"), logging.Filter("nothing")
    logger.addFilter(nothing)
    try:
        yield
    finally:
        logger.removeFilter(nothing)


def _started(session: neo4j.Session, cypher: str, parameters: Mapping[str, Any]) -> neo4j.Result:
    try:
        return session.run(cypher, _sendable(parameters))
    except (OverflowError, TypeError, ValueError) as error:
        raise InputError(
            f"A parameter cannot be sent to Neo4j: {error}. "
            "Give text, numbers of up to 18 digits, or lists and tables of them."
        ) from error


def _sendable(value: Any) -> Any:
    """A table goes as a list of rows, each a map; any other collection as a list; a missing value as null."""
    if isinstance(value, pd.DataFrame):
        return _sendable(_rows(value))
    if isinstance(value, np.datetime64 | np.timedelta64):
        return _sendable(pd.Series([value])[0])
    if isinstance(value, np.ndarray) and not value.ndim:
        return _sendable(value[()])
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, Mapping):
        return {key: _sendable(item) for key, item in value.items()}
    # The driver's points and durations are tuples.
    if isinstance(value, str | bytes | bytearray | neo4j.spatial.Point | neo4j.time.Duration):
        return value
    if isinstance(value, Iterable):
        return [_sendable(item) for item in value]
    return None if pd.isna(value) else value


def _rows(table: pd.DataFrame) -> list[dict[Any, Any]]:
    """An index counts as a column if it has a name or holds labels. Without a name it is `index`."""
    named = [name for name in table.index.names if name is not None]
    repeats_columns = bool(named) and set(named) <= set(table.columns)
    if not repeats_columns and (named or not pd.api.types.is_integer_dtype(table.index)):
        table = table.reset_index()
    table = table.set_axis([str(name) for name in table.columns], axis=1)
    if table.columns.has_duplicates:
        raise ValueError(f"the table has several columns named {table.columns[table.columns.duplicated()][0]}")
    return table.to_dict("records")


def _table(keys: Sequence[str], rows: list[neo4j.Record]) -> pd.DataFrame:
    # A record is a tuple, and its own way through its values is many times slower.
    columns = zip(*map(tuple.__iter__, rows), strict=True) if rows else [()] * len(keys)
    return pd.DataFrame({key: _column(list(values)) for key, values in zip(keys, columns, strict=True)})


def _column(values: list[Any]) -> pd.Series:
    types = set(map(type, values))
    if not types <= {str, int, float, bool, NoneType}:
        values = [_plain(value) for value in values]
    # pandas would turn whole numbers beside a null into floats.
    return pd.Series(values, dtype="Int64" if types == {int, NoneType} else None)


def _plain(value: Any) -> Any:
    if isinstance(value, str | int | float | None):
        return value
    if isinstance(value, neo4j.time.Duration):
        return value.iso_format()
    if isinstance(value, neo4j.graph.Path):
        return [_plain(node) for node in value.nodes]
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    return value
