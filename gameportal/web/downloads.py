"""Files that people download. Large ones are made piece by piece, while they are sent."""

import csv
import json
import unicodedata
from collections.abc import AsyncIterator, Iterable, Iterator
from datetime import tzinfo
from io import StringIO
from typing import Any
from zipfile import ZIP_DEFLATED

from asgiref.sync import sync_to_async
from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Choices
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.utils import timezone, translation
from django.utils.encoding import force_bytes
from django.utils.formats import get_format
from django.utils.http import content_disposition_header
from zipstream import ZipStream

from gameportal.web.slow_work import WRITING

# A name, and the content: whole, or in pieces.
File = tuple[str, str | Iterable[str | bytes]]

_PIECE = 16_000


def download(content: str | bytes, name: str, media_type: str) -> HttpResponse:
    return HttpResponse(content, media_type, headers=_attachment(name))


def zip_download(files: Iterable[File], name: str) -> StreamingHttpResponse:
    return _Stream(zipped(files), "application/zip", headers=_attachment(name))


def csv_download(rows: Iterable[Iterable[object]], name: str) -> StreamingHttpResponse:
    return _Stream(csv_text(rows), "text/csv; charset=utf-8", headers=_attachment(name))


def sheet(
    request: HttpRequest, columns: dict[str, Any], rows: Iterable[Iterable[object]], name: str
) -> StreamingHttpResponse:
    """`columns` maps fixed names to titles. `?lang=` asks for that language's words and numbers."""
    language = request.GET.get("lang")
    is_for_people = language in dict(settings.LANGUAGES)
    with translation.override(language if is_for_people else "en"):
        point = get_format("DECIMAL_SEPARATOR")

        def written(cell: object) -> object:
            if isinstance(cell, Choices):
                return str(cell.label if is_for_people else cell.value)
            return f"{cell:g}".replace(".", point) if isinstance(cell, float) else cell

        header = map(str, columns.values()) if is_for_people else columns
        table = [[*map(written, row)] for row in (header, *rows)]
    # Where the comma is in numbers, a spreadsheet expects semicolons between cells.
    text = csv_text(table, ";" if point == "," else ",")
    return _Stream(text, "text/csv; charset=utf-8", headers=_attachment(name))


def json_file(name: str, data: object) -> File:
    return name, json.dumps(data, cls=DjangoJSONEncoder, indent=2, ensure_ascii=False)


def csv_text(rows: Iterable[Iterable[object]], delimiter: str = ",") -> Iterator[str]:
    # The byte order mark tells Excel that this is UTF-8.
    yield "\ufeff"
    text = StringIO()
    writer = csv.writer(text, delimiter=delimiter, quoting=csv.QUOTE_ALL)
    for row in rows:
        writer.writerow(map(_inert, row))
        if text.tell() > _PIECE:
            yield text.getvalue()
            text.seek(0)
            text.truncate()
    yield text.getvalue()


def _inert(cell: object) -> str:
    """A leading apostrophe stops a spreadsheet from reading text as a formula."""
    if not isinstance(cell, str):
        return "" if cell is None else str(cell)
    is_formula = unicodedata.normalize("NFKC", cell).lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_formula else cell


def _attachment(name: str) -> dict[str, str]:
    return {"Content-Disposition": content_disposition_header(True, name) or ""}


def zipped(files: Iterable[File]) -> Iterator[bytes]:
    bundle = ZipStream(compress_type=ZIP_DEFLATED)
    for name, content in files:
        bundle.add(content if isinstance(content, str) else map(force_bytes, content), name)
        yield from bundle.all_files()
    yield from bundle.footer()


def _in_zone(zone: tzinfo, pieces: Iterator[Any]) -> Iterator[Any]:
    """They are made after the middleware that knows the reader's time zone has returned."""
    while True:
        with timezone.override(zone):
            piece = next(pieces, None)
        if piece is None:
            return
        yield piece


class _Stream(StreamingHttpResponse):
    """Under ASGI, Django would read a synchronous iterator to its end before sending a byte."""

    def __init__(self, pieces: Iterator[Any], *args: Any, **kwargs: Any) -> None:
        super().__init__(_in_zone(timezone.get_current_timezone(), pieces), *args, **kwargs)

    async def __aiter__(self) -> AsyncIterator[bytes]:
        pieces = iter(self)

        def next_piece() -> bytes | None:
            with WRITING.turn():
                return next(pieces, None)

        while (piece := await sync_to_async(next_piece)()) is not None:
            yield piece
