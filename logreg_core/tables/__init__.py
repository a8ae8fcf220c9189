"""From a file's bytes to a typed table, and from a table to a fitted model."""

from .model import TableModel, fit_table
from .reading import Table, read_table

__all__ = ["Table", "TableModel", "fit_table", "read_table"]
