"""What people write to the operators."""

from marshmallow import Schema

from lamapost_service.i18n.languages import N_
from lamapost_service.inputs.fields import Address, Line, Paragraph, described
from lamapost_service.moderation.reports import LONGEST


class ReportTopic(Schema):
    game = Line(1, 64, allow_none=True, **described("A game that you can see."))
    event = Line(1, 80, allow_none=True, **described("The id of a `message` event."))
    player_id = Line(1, 64, allow_none=True, **described("The player whom it is about."))


class Words(Schema):
    text = Paragraph(1, LONGEST, N_("Write between 1 and 2,000 characters."), required=True)


class NewReport(Words, ReportTopic):
    pass


class StrangersWords(Words):
    email = Address(required=True)
