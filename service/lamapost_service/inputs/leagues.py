"""Setting up a league."""

from typing import Any

from marshmallow import Schema, fields, post_load

from lamapost_service.i18n.languages import N_
from lamapost_service.inputs.fields import Flag, Line, Many, Paragraph, Whole, choice, described
from lamapost_service.inputs.games import GameSettings, Invitee
from lamapost_service.leagues import members
from lamapost_service.leagues.organising import LeaguePlan


def _invitees(required: bool) -> Many:
    return Many(
        fields.Nested(Invitee),
        0,
        members.MOST,
        N_("A league has at most 500 members."),
        required=required,
        **described("Whom to invite. Anyone who has been asked already is passed over."),
    )


def _name(required: bool = False) -> Line:
    return Line(1, 80, N_("A league's name has 1 to 80 characters."), required=required)


class LeagueChange(Schema):
    name = _name()
    visibility = choice(("private", "public"), "Anyone can read a public one. Default `private`.")
    table_size = Whole(2, 6, N_("A table has 2 to 6 seats."), **described("Default 4."))
    stages = Whole(1, 52, N_("A league has 1 to 52 stages."), **described("Default 4."))
    stage_days = Whole(
        1,
        365,
        N_("A stage lasts 1 to 365 days."),
        **described("After this, stand-ins finish the stage's tables. Default 21."),
    )
    game = fields.Nested(
        GameSettings,
        **described(
            "How tables play. What you leave out is a match of five rounds, with routine turns, "
            "a day for a turn and the league's visibility."
        ),
    )


class NewLeague(LeagueChange):
    name = _name(required=True)
    members = _invitees(required=False)

    @post_load
    def _plan(self, data: dict[str, Any], **_: object) -> LeaguePlan:
        return LeaguePlan(**data)


class NewMembers(Schema):
    members = _invitees(required=True)


class NextSeason(Schema):
    name = _name()


class NewAnnouncement(Schema):
    text = Paragraph(1, 2000, N_("An announcement has 1 to 2,000 characters."), required=True)


class MemberChange(Schema):
    hidden = Flag(required=True, **described("Show a number in place of their name."))
