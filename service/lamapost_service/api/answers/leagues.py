"""Leagues."""

from marshmallow import fields

from lamapost_service.api.answers.base import (
    Address,
    AnswerSchema,
    Id,
    Name,
    Page,
    PlayerId,
    Time,
    example,
)

_STATUS = "waiting, active, finished or cancelled."


class Member(AnswerSchema):
    """Someone invited by address has no `player_id`, and perhaps no name, until they join."""

    id = Id()
    name = Name(allow_none=True)
    player_id = PlayerId(allow_none=True)
    state = fields.String(metadata=example("joined", "invited, joined, declined, left or removed."))


class MemberWithAddress(Member):
    """`email` is the address that the organiser gave, until its owner joins."""

    email = Address(allow_none=True)


class MemberList(Page):
    items = fields.List(fields.Nested(MemberWithAddress))


class LeagueTable(AnswerSchema):
    """`game` is round A in a match. `players` and, once finished, `points` and `scores` go by
    seat. `absent` has the players who were asked and never answered."""

    stage = fields.Integer(metadata=example(1))
    game = Id()
    match = Id(allow_none=True)
    status = fields.String(metadata=example("finished", _STATUS))
    players = fields.List(PlayerId())
    points = fields.List(fields.Integer(metadata=example(12)))
    scores = fields.List(fields.Float(metadata=example(0.833)))
    absent = fields.List(PlayerId())


class Standing(AnswerSchema):
    """A table scores the share of opponents beaten, a level one counting half. Someone who was
    asked and never answered scores nothing there, and counts as beaten. Rows go by the sum of the
    scores, then by most tables played, then by fewest points, and equal rows share a rank. Those
    with no table, and then those who are withdrawn, come last and cannot win."""

    rank = fields.Integer(metadata=example(1))
    player_id = PlayerId()
    name = Name()
    tables = fields.Integer(metadata=example(1, "Finished tables."))
    score = fields.Float(metadata=example(0.833))
    points = fields.Integer(metadata=example(12))
    withdrawn = fields.Boolean(
        metadata=example(False, "They left, or were removed, disabled or deleted.")
    )
    missed = fields.Integer(metadata=example(0, "Those of `tables` at which they never answered."))
    winner = fields.Boolean(metadata=example(False, "False until the league has finished."))


class LeagueGame(AnswerSchema):
    """How a league's tables play. What is left out is as in a new game."""

    optional = ("name", "bank_seconds", "stand_in_level", "rated")

    name = fields.String(metadata=example("Winter"))
    visibility = fields.String(metadata=example("public"))
    turn_seconds = fields.Integer(metadata=example(86400))
    bank_seconds = fields.Integer(metadata=example(172800))
    stand_in_level = fields.String(metadata=example("steady"))
    rated = fields.Boolean(metadata=example(False))
    routine = fields.Boolean(metadata=example(True))
    rounds_at_once = fields.Integer(allow_none=True, metadata=example(5))


class League(AnswerSchema):
    """A league. It never shows an address. `next_stage_at` is set while a stage is held back."""

    id = Id()
    name = fields.String(metadata=example("Winter league"))
    organiser = PlayerId()
    organiser_name = Name()
    visibility = fields.String(metadata=example("public", "private or public."))
    table_size = fields.Integer(metadata=example(4))
    stages = fields.Integer(metadata=example(4))
    stage_days = fields.Integer(metadata=example(21))
    game = fields.Nested(LeagueGame)
    created_at = Time()
    status = fields.String(metadata=example("active", _STATUS))
    stage = fields.Integer(metadata=example(2, "0 before the start."))
    stage_ends_at = Time(allow_none=True)
    next_stage_at = Time(allow_none=True)
    you = fields.String(
        allow_none=True, metadata=example("5f2b7c0e9a41d3b68c07e1f4", "Your member id.")
    )
    members = fields.List(fields.Nested(Member))
    tables = fields.List(fields.Nested(LeagueTable))
    standings = fields.List(fields.Nested(Standing))


class LeagueInvitation(AnswerSchema):
    """A league, and the member whom its invitation went to."""

    league = fields.Nested(League)
    member = fields.Nested(Member)


class LeagueList(Page):
    items = fields.List(fields.Nested(League))
