"""Saying that a table's news has been seen."""

from marshmallow import Schema, fields

from lamapost_service.inputs.fields import described


class Seen(Schema):
    seen = fields.String(required=True, **described("The `seen` of the story that you read."))
