"""Turn what GEO says about each sample into traits."""

import re

import pandas as pd

from genetrellis.loaders.expression.soft import Field
from genetrellis.loaders.samples.sheet import typed_traits

_NAMED = {"!sample_title": "title", "!sample_source_name_ch1": "source", "!sample_source_name_ch2": "source_ch2"}
_KEYED = re.compile(r"([^:]*[^\W_][^:]*):(?!//)(.*)", re.DOTALL)
_DATASET_COLUMN = re.compile(r"(?:Value for GSM\d+: *)?(.*?)(?:; src: *(.*))?")


class Traits:
    """Gathers traits by sample and name, so that one missing from a sample shifts no other."""

    def __init__(self) -> None:
        self._values: dict[str, dict[str, list[str]]] = {}

    def add_field(self, sample: str, key: str, value: str) -> None:
        if key in _NAMED:
            self._add(sample, _NAMED[key], value)
        elif key.startswith("!sample_characteristics"):
            for name, level in _characteristics(value):
                own = f"{name}_characteristic" if name in _NAMED.values() else name
                self._add(sample, own + "_ch2" * key.endswith("ch2"), level)

    def add_dataset(self, fields: list[Field]) -> None:
        """Take the titles and subsets of a GEO DataSet."""
        subsets: list[dict[str, str]] = []
        for key, value in ((field.key, ",".join(field.values)) for field in fields):
            if key.startswith("#gsm") and (parts := _DATASET_COLUMN.fullmatch(value)):
                self._add(key[1:].upper(), "title", parts[1])
                self._add(key[1:].upper(), "source", parts[2] or "")
            elif key == "^subset":
                subsets.append({})
            elif subsets and key.startswith("!subset_"):
                subsets[-1][key.removeprefix("!subset_")] = value
        for subset in subsets:
            for sample in re.findall(r"\w+", subset.get("sample_id", "")):
                self._add(sample, _snake_case(subset.get("type", "")) or "subset", subset.get("description", ""))

    def frame(self, samples: list[str]) -> pd.DataFrame:
        columns = {
            name: ["; ".join(values.get(sample, [])) for sample in samples]
            for name, values in self._values.items()
            if not values.keys().isdisjoint(samples)
        }
        return typed_traits(pd.DataFrame(columns, index=pd.Index(samples, dtype="str")))

    def _add(self, sample: str, name: str, value: str) -> None:
        if value := value.strip():
            values = self._values.setdefault(name, {}).setdefault(sample, [])
            if value not in values:
                values.append(value)


def _characteristics(cell: str) -> list[tuple[str, str]]:
    """Read `key: value`. Older series put several in one cell, or give no key."""
    for pieces in (cell.strip("; ").split(";"), cell.split(", ")):
        pairs = [pair for piece in pieces if (pair := _KEYED.fullmatch(piece))]
        if len(pairs) == len(pieces) > 1 and all(": " in piece for piece in pieces):
            return [(_snake_case(pair[1]), pair[2]) for pair in pairs]
    # A key may hold a colon of its own, as in `sex (1:male): 1`.
    key, colon, value = cell.partition(": ")
    if colon and _snake_case(key):
        return [(_snake_case(key), value)]
    pair = _KEYED.fullmatch(cell)
    return [(_snake_case(pair[1]), pair[2])] if pair else [("characteristics", cell)]


def _snake_case(name: str) -> str:
    # CD4+ and CD4- must stay two names.
    signed = re.sub(r"(?<=\w)-(?=\s|$)", " neg", name.replace("+", " pos "))
    return re.sub(r"[\W_]+", "_", signed.lower()).strip("_")
