"""Bytes to text. The encoding is never guessed: detectors fail on mostly numeric files."""

from ..errors import DataError, quoted
from ..limits import require_within

_WORKBOOK = (
    "This is a workbook or a zip archive, not a text file. In Excel, Numbers or LibreOffice, "
    "choose Save As or Export, then CSV UTF-8. If it is an archive, unpack it first."
)
_NOT_TEXT = (
    "This is not a text file. Open it in the program that made it and export the table as CSV, "
    "or unpack it if it is compressed."
)
_SIGNATURES = {
    b"PK\x03\x04": _WORKBOOK,
    b"\xd0\xcf\x11\xe0": _WORKBOOK,
    **dict.fromkeys(
        [
            b"%PDF-",
            b"\x1f\x8b",
            b"\x89PNG",
            b"\xff\xd8\xff",
            b"PAR1\x15",
            b"SQLite format",
            b"$FL2",
        ],
        _NOT_TEXT,
    ),
}
_CHOOSE_ENCODING = (
    "Choose the file's encoding (Excel on Windows usually writes Windows-1252, and UTF-16 for "
    "Unicode Text), or save it again as CSV UTF-8."
)


def decode(data: bytes, encoding: str) -> str:
    require_within("MEGABYTES", len(data) / 2**20, "The file has {} MB", "Upload a part of it.")
    for signature, advice in _SIGNATURES.items():
        if data.startswith(signature):
            raise DataError(advice)
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
    except UnicodeError:
        raise DataError(f"This file is not {encoding.upper()} text. {_CHOOSE_ENCODING}") from None
    except LookupError:
        raise DataError(f"There is no encoding named {quoted(encoding)}.") from None
    if "\0" in text:
        raise DataError(
            f"This file holds NUL bytes, as UTF-16 and damaged files do. {_CHOOSE_ENCODING}"
        )
    start = text[:200].lstrip().lower()
    if start.startswith(("<!doctype", "<html", "<?xml", "{\\rtf", '{"', "[{", "{\n", "[\n")):
        raise DataError("This is a web page, a document or JSON. Export the table as CSV.")
    return text
