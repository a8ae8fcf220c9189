"""A scene as the query of a link, and back. docs/links.md describes the format."""

import base64
import json
import zlib
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace

from logreg_core import DataError

from .rules import flag, mapping, one_of, optional, text
from .scene import ENCODINGS, OF_DATA, SEPARATORS, Reading, Scene

VERSION = "1"
LONGEST_LINK = 7_000  # nginx and Apache allow 8 kB for the request line
_LARGEST_UNPACKED = 200_000
_READING_RULES = {
    "encoding": one_of(*ENCODINGS),
    "separator": one_of(None, *SEPARATORS),
    "decimal": one_of(None, ".", ","),
    "header": optional(flag),
    "types": mapping(text, one_of("number", "text")),
}


@dataclass(frozen=True)
class CarriedTable:
    data: bytes
    reading: Reading


def to_query(scene: Scene, table: CarriedTable | None = None) -> dict[str, str]:
    """Without a table, nothing that came from an upload enters the link."""
    if table is None:
        scene = replace(scene, edits={k: v for k, v in scene.edits.items() if k != "upload"})
        if scene.source == "upload":
            scene.reset(*OF_DATA)
    content: dict[str, object] = {"scene": vars(scene)}
    if table is not None:
        content["table"] = table.data[: _LARGEST_UNPACKED + 1].decode("latin-1")
        content["reading"] = asdict(table.reading)
    unpacked = json.dumps(content, separators=(",", ":"), ensure_ascii=False).encode()
    packed = base64.urlsafe_b64encode(zlib.compress(unpacked, 9)).decode().rstrip("=")
    if len(unpacked) > _LARGEST_UNPACKED or len(packed) > LONGEST_LINK:
        raise DataError(
            "This table is too large for a link, which holds a few hundred short rows. Send the "
            "file separately."
            if table
            else "This scene is too large for a link. Undo some of the edited points."
        )
    return {"v": VERSION, "s": packed}


def from_query(query: Mapping[str, str]) -> tuple[Scene, CarriedTable | None]:
    if query.get("v", VERSION) != VERSION:
        raise DataError("This link was made by a later version of the app.")
    packed = query.get("s", "")
    if len(packed) > LONGEST_LINK:
        raise DataError("This link is longer than any that the app makes.")
    try:
        inflater = zlib.decompressobj()
        unpacked = inflater.decompress(base64.urlsafe_b64decode(packed + "=="), _LARGEST_UNPACKED)
        if not inflater.eof:
            raise ValueError("cut off or too large")
        content = json.loads(unpacked)
    except (ValueError, zlib.error, RecursionError):
        raise DataError("This link is cut off or damaged. Ask for it again.") from None
    try:
        scene = Scene()
        scene.update(**content["scene"])
        if "table" not in content:
            return scene, None
        reading = {name: rule(content["reading"][name]) for name, rule in _READING_RULES.items()}
        return scene, CarriedTable(content["table"].encode("latin-1"), Reading(**reading))
    except (ValueError, TypeError, KeyError, AttributeError):
        raise DataError("This link has a setting that is unknown or out of range.") from None


def address(page: str, query: Mapping[str, str]) -> str:
    """Relative to the app's root."""
    return f"{'' if page == 'home' else page}?v={query['v']}&s={query['s']}"
