"""Tables as xlsx, in which text stays text: no symbol becomes a date, and no name a formula."""

from collections.abc import Mapping
from io import BytesIO

import pandas as pd
import xlsxwriter

from genetrellis.errors import InputError

_MOST_ROWS, _MOST_COLUMNS, _LONGEST_TEXT = 1_048_575, 16_384, 32_767


def to_xlsx(tables: Mapping[str, pd.DataFrame]) -> bytes:
    settings = {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False, "nan_inf_to_errors": True}
    with xlsxwriter.Workbook(content := BytesIO(), settings) as workbook:
        text, heading = workbook.add_format({"num_format": "@"}), workbook.add_format({"num_format": "@", "bold": True})
        for name, table in tables.items():
            _check_size(name, table)
            sheet = workbook.add_worksheet(name[:31])
            # The general call would still take {=...} for a formula.
            sheet.add_write_handler(str, lambda sheet, *cell: sheet.write_string(*cell))
            sheet.write_row(0, 0, table.columns.astype("str").tolist(), heading)
            for at, (_, column) in enumerate(table.items()):
                style = None if pd.api.types.is_numeric_dtype(column) else text
                sheet.set_column(at, at, 16, style)
                sheet.write_column(1, at, column.to_numpy(object, na_value=None).tolist(), style)
            sheet.freeze_panes(1, 1)
            sheet.autofilter(0, 0, len(table), table.shape[1] - 1)
    return content.getvalue()


def _check_size(name: str, table: pd.DataFrame) -> None:
    longest = max((column.str.len().max() for _, column in table.select_dtypes("str").items()), default=0)
    if len(table) > _MOST_ROWS or table.shape[1] > _MOST_COLUMNS or longest > _LONGEST_TEXT:
        raise InputError(
            f"The table {name} exceeds Excel's limits of {_MOST_ROWS:,} rows, {_MOST_COLUMNS:,} columns and "
            f"{_LONGEST_TEXT:,} letters in a cell. Take its .tsv file, or another format."
        )
