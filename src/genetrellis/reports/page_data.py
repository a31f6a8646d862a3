"""Tables and networks as the pages' scripts take them."""

from typing import Any

import numpy as np
import pandas as pd

from genetrellis.reports.blocks import NetworkPicture, Table
from genetrellis.reports.figures import colours
from genetrellis.reports.numbers import is_number_column, readable, readable_numbers
from genetrellis.reports.text import visible, wrapped

_GROUP_COLOURS = (
    *(colours.ORANGE, colours.SKY, colours.GREY, colours.GREEN, colours.PURPLE),
    *(colours.BLUE, colours.VERMILION, colours.YELLOW, colours.BLACK),
)
_DASHES = ("5 4", "1 3", "8 3 1 3")
_LABEL_LETTERS = 28
_PLAIN_WIDTH = 0.2


def table_data(table: Table) -> dict[str, Any]:
    columns = [
        {
            "heading": visible(str(table.headings.get(name, name))),
            "isNumber": is_number_column(column),
            "hasBars": name in table.bars,
            "hasGenes": name in table.genes,
            "cells": _cells(column),
        }
        for name, column in table.rows.items()
    ]
    return {"columns": columns, "links": dict(table.links)}


def _cells(column: pd.Series) -> list[str]:
    if is_number_column(column):
        return readable_numbers(column)
    return [value if isinstance(value, str) else readable(value) for value in column.tolist()]


def network_data(network: NetworkPicture) -> dict[str, Any]:
    """A node stands in the first group that has it."""
    groups = {name: nodes for name, nodes in network.groups.items() if len(nodes)}
    group_of = {node: number for number, nodes in reversed([*enumerate(groups.values())]) for node in nodes}
    place = {node: number for number, node in enumerate(group_of)}
    values = pd.Series(dtype=float) if network.values is None else network.values.reindex(list(place)).dropna()
    fills, scale = _value_colours(values)
    not_genes = set(network.not_genes)
    kinds = [("interaction", "none", network.edges)]
    kinds += [(name, _DASHES[at % len(_DASHES)], lines) for at, (name, lines) in enumerate(network.other_lines.items())]
    return {
        "groups": [
            {
                "name": name,
                "colour": colours.GREY if scale else colours.ROLE_COLOURS.get(name, colour),
                "shape": number if scale else 0,
            }
            for number, (name, colour) in enumerate(zip(groups, np.resize(_GROUP_COLOURS, len(groups)), strict=True))
        ],
        "nodes": [
            {
                "name": node,
                "label": wrapped(node, _LABEL_LETTERS, lines=len(node)).split("\n"),
                "group": group,
                "note": network.notes.get(node, ""),
                "isGene": node not in not_genes,
                "colour": fills.get(node),
            }
            for node, group in group_of.items()
        ],
        "lines": [
            {"name": name, "dashes": dashes, "edges": edges}
            for name, dashes, lines in kinds
            if (edges := _edges(lines, place))
        ],
        "scale": scale,
    }


def _edges(lines: pd.DataFrame, place: dict[str, int]) -> list[tuple[int, int, float]]:
    if lines.empty:
        return []
    widths = pd.Series(_PLAIN_WIDTH, lines.index)
    if lines.shape[1] > 2:
        weights = lines.iloc[:, 2].astype(float).abs()
        widths = (weights / (weights.max() or 1)).fillna(0).round(2)
    ends = zip(lines.iloc[:, 0], lines.iloc[:, 1], widths, strict=True)
    return [(place[first], place[second], width) for first, second, width in ends if {first, second} <= place.keys()]


def _value_colours(values: pd.Series) -> tuple[dict[str, str], dict[str, Any] | None]:
    """Each node's colour, and the legend's scale, on which 0 is white."""
    if values.empty:
        return {}, None
    reach = float(values[np.isfinite(values)].abs().max())
    reach = reach if reach > 0 else 1
    ramp = [colours.BLUE, "#FFFFFF", colours.VERMILION]
    channels = np.array([list(bytes.fromhex(colour[1:])) for colour in ramp])
    mixed = np.column_stack([np.interp(values, [-reach, 0, reach], channel) for channel in channels.T])
    fills = {node: f"#{bytes(colour).hex()}" for node, colour in zip(values.index, mixed.astype(np.uint8), strict=True)}
    low, high = readable_numbers(pd.Series([-reach if values.min() < 0 else 0, reach]))
    ramp = ramp if values.min() < 0 else ramp[1:]
    return fills, {"name": str(values.name or "value"), "low": low, "high": high, "colours": ramp}
