"""Split a file into named columns of text. pandas does the parsing."""

import codecs
import io
import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..errors import DataError, counted, listed, quoted
from ..limits import require_within
from .layout import SPACES, WIDE_SPACES, Layout, find_layout, tabbed
from .text import decode

ROW_NAME = "row name"
_WORTH_ARROW = 500_000
_ANYTHING = re.compile(r"\S")
_SMALLER = "Upload a part of the table."


@dataclass(frozen=True)
class Cells:
    """Every cell as it was written. R's row names are the index."""

    frame: pd.DataFrame
    layout: Layout
    notes: list[str]


def read_cells(data: bytes, encoding: str, separator: str | None, header: bool | None) -> Cells:
    text = decode(data, encoding)
    layout = find_layout(text, separator, header)
    require_within("COLUMNS", layout.width, "The table has {} columns", _SMALLER)
    rows = _count(data, b"\n" if b"\n" in data else b"\r") - layout.lines_above_data
    require_within("ROWS", rows, "The table has {} rows", _SMALLER)
    require_within("CELLS", rows * layout.width, "The table has {} cells", _SMALLER)
    if not _ANYTHING.search(text, layout.offset):
        raise DataError("The file has a header but no rows. Add one row for each example.")
    if encoding == "utf-8" and layout.separator != WIDE_SPACES:  # spares two copies of the file
        above = len(text[: layout.offset].encode()) + 3 * data.startswith(codecs.BOM_UTF8)
    else:
        body = text[layout.offset :]
        data, above = (tabbed(body) if layout.separator == WIDE_SPACES else body).encode(), 0
    del text
    frame = _parse(data, above, layout)
    notes = []
    if layout.title_lines:
        notes.append(f"Skipped {counted(layout.title_lines, 'line')} above the table.")
    if layout.header is None:
        notes.append("There is no header row, so the columns are numbered.")
    return Cells(_named(frame, layout, notes), layout, notes)


def _count(data: bytes, byte: bytes) -> int:
    """Several times faster than bytes.count."""
    parts = np.array_split(np.frombuffer(data, np.uint8), 1 + len(data) // 500_000)
    return sum(int(np.count_nonzero(part == byte[0])) for part in parts)


def _parse(data: bytes, start: int, layout: Layout) -> pd.DataFrame:
    separator = "\t" if layout.separator == WIDE_SPACES else layout.separator
    if len(data) > _WORTH_ARROW and separator != SPACES and layout.width > 1:
        with suppress(ValueError):
            return _parse_regular(data, start, separator, layout.width)
    try:
        return pd.read_csv(
            _opened(data, start),
            sep=r"\s+" if separator == SPACES else separator,
            names=range(layout.width + 1),  # the spare column takes a late trailing separator
            dtype=str,
            na_filter=False,
            skipinitialspace=True,
        )
    except ValueError as error:
        raise DataError(_explain(str(error), layout)) from None


def _parse_regular(data: bytes, start: int, separator: str, width: int) -> pd.DataFrame:
    """Arrow's parser is ten times faster, but takes only tidy quotes and rows of equal length."""
    if b'"' in data and (_count(data, b'"') % 2 or f'{separator} "'.encode() in data):
        raise ValueError("untidy quotes")
    frame = pd.read_csv(
        _opened(data, start),
        sep=separator,
        header=None,
        engine="pyarrow",
        dtype=str,
        keep_default_na=False,
    )
    return frame.reindex(columns=range(width), fill_value="").fillna("")


def _opened(data: bytes, start: int) -> io.BytesIO:
    file = io.BytesIO(data)
    file.seek(start)
    return file


def _explain(complaint: str, layout: Layout) -> str:
    if found := re.search(r"in line (\d+), saw (\d+)", complaint):
        line = int(found[1]) + layout.lines_above_data
        return _too_many_cells(f"Line {line:,} has {found[2]} cells")
    if found := re.search(r"EOF inside string starting at row (\d+)", complaint):
        line = int(found[1]) + layout.lines_above_data + 1
        return f"A quotation mark opens near line {line:,} and never closes. Close or remove it."
    return "This could not be read as a table. Check the separator, or save it again as CSV."


def _too_many_cells(start: str) -> str:
    return (
        f"{start}, more than the table has columns. Put quotation marks round any value that "
        "contains the separator, or check the separator."
    )


def _is_empty(column: "pd.Series[str]") -> bool:
    return not any((part.str.strip() != "").any() for part in (column.iloc[:1], column))


def _named(frame: pd.DataFrame, layout: Layout, notes: list[str]) -> pd.DataFrame:
    names = list(layout.header or [])
    last_used = next((j for j in reversed(range(frame.shape[1])) if not _is_empty(frame[j])), -1)
    if last_used < 0:
        raise DataError("Every row is empty. Add one row for each example.")
    if names[:1] == ["#"] and layout.separator == SPACES and len(names) == last_used + 2:
        del names[0]
    if layout.separator in (SPACES, WIDE_SPACES):
        _require_full_rows(frame, last_used, names)
    filled = frame[last_used] != "" if names and last_used >= len(names) else None
    if filled is not None:
        if last_used == len(names) and filled.mean() > 0.5 and _are_row_names(frame[0]):
            names.insert(0, "")
        else:
            raise DataError(
                _too_many_cells(f"Row {np.argmax(filled) + 1:,} has {last_used + 1} cells")
            )
    if names[:1] == [""] and last_used > 0 and _are_row_names(frame[0]):
        frame = frame.set_index(0).rename_axis(ROW_NAME)
        notes.append("The first column holds row names, so it is not a feature.")
    given = {
        j: " ".join(names[j].split()) if j < len(names) else "" for j in map(int, frame.columns)
    }
    kept = [j for j, name in given.items() if name or (j <= last_used and not _is_empty(frame[j]))]
    frame = frame[kept]
    frame.columns = pd.Index(
        _distinct([given[j] or f"column {k + 1}" for k, j in enumerate(kept)], notes)
    )
    return frame


def _require_full_rows(frame: pd.DataFrame, last_used: int, names: list[str]) -> None:
    """Between spaces an empty cell leaves no trace, so later values would slide left."""
    short = (frame[last_used] == "") & (frame[min(1, last_used)] != "")
    if short.any() and last_used <= len(names or frame.columns) and short.mean() <= 0.5:
        raise DataError(
            f"Row {np.argmax(short) + 1:,} has too few cells, and spaces do not show which one "
            "is missing. Write NA in each gap, or save the table as CSV."
        )


def _are_row_names(column: "pd.Series[str]") -> bool:
    names = column[column != ""].str.strip()
    return names.is_unique and not names.str.fullmatch(r"-?[0-9]*[.,][0-9]+").any()


def _distinct(names: list[str], notes: list[str]) -> list[str]:
    repeated = [quoted(name) for name, count in Counter(names).items() if count > 1]
    if repeated:
        notes.append(f"Numbered the columns that share a name: {listed(repeated)}.")
    taken, result = set(names), {}
    for name in names:
        candidate, copy = name, 1
        while candidate in result or (copy > 1 and candidate in taken):
            copy += 1
            candidate = f"{name} ({copy})"
        result[candidate] = name
    return list(result)
