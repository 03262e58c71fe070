"""File download responses, shared by the API and the site."""

import re
import tempfile
from collections.abc import Iterable

from django.http import FileResponse, HttpResponse
from django.utils.http import content_disposition_header


def pdf_response(content: bytes, title: str) -> HttpResponse:
    """Return a response that opens the PDF in the browser instead of saving it."""
    return file_response(content, "application/pdf", f"{title}.pdf", attach=False)


def file_response(content: bytes, content_type: str, filename: str, *, attach: bool = True) -> HttpResponse:
    disposition = content_disposition_header(attach, _safe_name(filename))
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})


def large_file_response(chunks: Iterable[bytes], content_type: str, filename: str = "") -> FileResponse:
    """Return a download that is first written to disk, so that a slow client holds no transaction open."""
    file = tempfile.TemporaryFile()  # noqa: SIM115 - the response closes it
    file.writelines(chunks)
    file.seek(0)
    response = FileResponse(
        file, content_type=content_type, as_attachment=True, filename=_safe_name(filename)
    )
    if not filename:
        # On Windows a temporary file has a name, which FileResponse would hand on.
        del response["Content-Disposition"]
    response.block_size = 2**18
    return response


def _safe_name(filename: str) -> str:
    """Replace the characters that some systems forbid in a file's name."""
    return re.sub(r'[\\/:*?"<>|]+', "-", filename)
