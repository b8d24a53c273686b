"""What a query string may hold."""

from typing import Any

from marshmallow import Schema, ValidationError, fields, post_load, validate

from lamapost_service.common import paging
from lamapost_service.games.model.events import TYPES
from lamapost_service.inputs.fields import Line, Text, choice, described


def _switch(about: str) -> fields.Boolean:
    return fields.Boolean(
        truthy={"true", "True", "1"}, falsy={"false", "False", "0"}, **described(about)
    )


class Paged(Schema):
    after = Text(**described("The `next` of the page before."))
    limit = fields.Integer(validate=validate.Range(1), **described("At most 200 come at once."))

    @post_load
    def _cut(self, data: dict[str, int], **_: object) -> dict[str, int]:
        return {**data, "limit": min(data["limit"], paging.MOST)} if "limit" in data else data


class Games(Paged):
    turn = choice(["mine"], "Only games that wait for your move.")
    status = choice(["waiting", "active", "finished", "cancelled"], "Only games in this state.")
    sort = choice(["deadline"], "The nearest deadline first, and games with none last.")
    invited = _switch("Only invitations that you have not answered.")
    open = _switch("The lobby: anyone's public games with an open seat.")
    public = _switch("Anyone's public games, to watch.")


class Matches(Paged):
    status = choice(["waiting", "active", "finished", "cancelled"], "Only matches in this state.")
    public = _switch("Anyone's public matches, to watch.")


class Leagues(Paged):
    public = _switch("Anyone's public leagues, but for those that were cancelled.")


class OneGame(Schema):
    invite_code = Text(**described("Shows a private game that you could join with this code."))


class _EventTypes(fields.String):
    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> Any:
        names = [name.strip() for name in value.split(",")]
        if unknown := [name for name in names if name not in TYPES]:
            raise ValidationError(f"{unknown[0]!r:.40} is not a type of event.")
        return names


class Events(Paged):
    after = Text(
        **described("The `next` of the answer before, or `now`. None starts at the start.")
    )
    types = _EventTypes(
        **described("Only these types, as in `your_turn,message`. `next` moves past the others.")
    )
    wait = fields.Float(
        validate=validate.Range(0), **described("Seconds to wait for news. More than 60 is 60.")
    )


class Search(Paged):
    q = Line(0, 64, **described("Part of a name."))


class Day(Schema):
    date = fields.Date(**described("A UTC day, such as 2027-01-04. It is today by default."))
