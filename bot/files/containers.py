"""Zip, XML and JSON, each opened within the limits."""

import io
import json
import posixpath
import zipfile
import zlib
from typing import Any
from urllib.parse import unquote
from xml.etree.ElementTree import Element, TreeBuilder
from xml.sax import SAXParseException
from xml.sax.handler import ContentHandler
from xml.sax.xmlreader import AttributesImpl

from defusedxml import DefusedXmlException
from defusedxml.expatreader import DefusedExpatParser

from bot.files import limits
from bot.files.limits import too_deep, too_much, unreadable
from bot.files.text import Text, decode

_AGAIN = "Save or export it again."


def as_text(data: bytes) -> Text:
    """Old programs pad a file's end, and one that is saved twice may gain a second mark."""
    if (found := decode(data)) is None:
        raise unreadable("It is not a roster that I read: CSV, TSV, XLSX, JSON, .ros or .rosz.")
    return found._replace(text=found.text.rstrip("\0\x1a").lstrip("\ufeff"))


def is_zip(data: bytes) -> bool:
    """An empty one too."""
    return data.startswith((b"PK\x03", b"PK\x05"))


def _key(name: str) -> str:
    """Equal for the names of one part of an office file, however its writer spelled them."""
    return posixpath.normpath("/" + unquote(name).replace("\\", "/").lstrip("/")).casefold()


class Archive:
    """A zip. What is taken out counts against one limit, whatever sizes it claims."""

    _DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, OverflowError, RuntimeError)

    def __init__(self, data: bytes, room: int | None = None) -> None:
        if data.count(b"PK\x01\x02") > limits.MOST_ZIPPED_FILES:
            raise too_much("files zipped in it", limits.MOST_ZIPPED_FILES)
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except self._DAMAGE:
            raise unreadable(f"It is a damaged zip. {_AGAIN}") from None
        self._room = self._most = room or limits.LARGEST_UNZIPPED
        self._members = {_key(member.filename): member for member in self._zip.infolist()}
        self.names = [
            name
            for name in (name.replace("\\", "/") for name in self._zip.namelist())
            if not name.endswith(("/", ".DS_Store")) and not name.startswith("__MACOSX/")
        ]

    def __contains__(self, name: str) -> bool:
        return _key(name) in self._members

    def read(self, name: str) -> bytes:
        if (member := self._members.get(_key(name))) is None:
            raise unreadable(f"A part of it is missing. {_AGAIN}")
        if member.flag_bits & 1:
            raise unreadable("It has a password. Save it without one.")
        # The other methods cannot be stopped at a limit.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise unreadable("It is zipped in an unusual way. Unzip it, and send what is inside.")
        try:
            with self._zip.open(member) as stream:
                data = stream.read(self._room + 1)
        except self._DAMAGE:
            raise unreadable(f"It is a damaged zip. {_AGAIN}") from None
        self._room -= len(data)
        if self._room < 0:
            raise too_much("MB once unzipped", self._most // limits.MEGABYTE)
        return data


class _Builder(ContentHandler):
    """Elements and attributes under their local names: no format here needs their namespaces."""

    def __init__(self) -> None:
        super().__init__()
        self.tree = TreeBuilder()
        self._depth = self._parts = 0

    def startElement(self, name: str, attrs: AttributesImpl) -> None:  # noqa: N802
        self._depth += 1
        self._parts += 1 + len(attrs)
        if self._depth > limits.DEEPEST:
            raise too_deep()
        if self._parts > limits.MOST_PARTS:
            raise too_much("parts", limits.MOST_PARTS)
        self.tree.start(_local(name), {_local(key): value for key, value in attrs.items()})

    def endElement(self, name: str) -> None:  # noqa: N802
        self._depth -= 1
        self.tree.end(_local(name))

    def characters(self, content: str) -> None:
        self.tree.data(content)


def _local(name: str) -> str:
    return name.rpartition(":")[2]


def parse_xml(text: str) -> Element:
    if text.count("=") > limits.MOST_PARTS:  # One tag's attributes all arrive at once.
        raise too_much("parts", limits.MOST_PARTS)
    builder, parser = _Builder(), DefusedExpatParser(forbid_dtd=True)
    parser.setContentHandler(builder)
    try:
        parser.feed(text.strip())
        parser.close()
    except DefusedXmlException:
        raise unreadable("It has a DTD (<!DOCTYPE>), which no roster needs. Remove it.") from None
    except SAXParseException as error:
        where = f"line {error.getLineNumber()}: {error.getMessage()}"
        raise unreadable(f"Its XML is damaged at {where}. {_AGAIN}") from None
    except UnicodeError:
        raise unreadable(f"Its text is damaged. {_AGAIN}") from None
    return builder.tree.close()


def parse_json(text: str) -> Any:
    """Numbers come back as text, like every other value of a roster."""
    if sum(map(text.count, ",[{")) > limits.MOST_PARTS:
        raise too_much("parts", limits.MOST_PARTS)
    try:
        document = json.loads(text.strip(), parse_int=str, parse_float=str, parse_constant=str)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise unreadable(f"Its JSON is damaged at {where}: {error.msg}.") from None
    except RecursionError:
        raise too_deep() from None
    level = [document]
    for _ in range(limits.DEEPEST + 1):
        nested = (
            v.values() if isinstance(v, dict) else v for v in level if type(v) in (dict, list)
        )
        level = [value for values in nested for value in values]
    if level:
        raise too_deep()
    return document
