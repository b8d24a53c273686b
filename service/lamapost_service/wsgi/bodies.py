"""How large a request's body may be, and refusing one that is broken, under any WSGI server."""

from io import BytesIO
from wsgiref.types import WSGIEnvironment

from flask import Flask, Request, abort

from lamapost_service.inputs.sheets import files
from lamapost_service.wsgi import form_bodies

MOST_BYTES = 64 * 1024
MOST_FIELDS = 200
# Leaves room for a sheet that is somewhat too large, which is then refused beside its form.
MOST_WITH_A_SHEET = 4 * files.MOST_BYTES
_FORMS = (form_bodies.MULTIPART, form_bodies.ENCODED)


def most_bytes(content_type: str) -> int:
    """The most that any route reads of such a body."""
    return MOST_WITH_A_SHEET if content_type.lower().startswith(_FORMS) else MOST_BYTES


def install(app: Flask) -> None:
    app.config["MAX_CONTENT_LENGTH"] = MOST_BYTES
    app.config["MAX_FORM_PARTS"] = MOST_FIELDS
    app.request_class = _Request


def give_length(environ: WSGIEnvironment) -> None:
    """Only with a length does Werkzeug refuse a body that is cut off or too large."""
    if not environ.pop("wsgi.input_terminated", False):
        return
    if environ.pop("HTTP_TRANSFER_ENCODING", "") or not environ.get("CONTENT_LENGTH"):
        most = most_bytes(environ.get("CONTENT_TYPE", ""))
        try:
            body = environ["wsgi.input"].read(most + 1)
        except Exception:
            # Each server has exceptions of its own for a broken chunk.
            abort(400)
        environ.update({"wsgi.input": BytesIO(body), "CONTENT_LENGTH": str(len(body))})


class _Request(Request):
    form_data_parser_class = form_bodies.Parser
