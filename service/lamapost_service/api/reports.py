"""Writing to the site's operators."""

from lamapost_service.api.operations import Call, Operation
from lamapost_service.inputs.reports import NewReport
from lamapost_service.moderation import reports


@Operation(
    "POST",
    "/reports",
    {201: reports.Report},
    ("play",),
    NewReport(),
    example={"text": "Someone at my table keeps insulting me."},
    errors=("not_found",),
)
def create_report(call: Call) -> reports.Report:
    """Report something to the site's operators, or ask them for help.

    They see your name, your address and, with a `game` or an `event`, the talk at that table so
    far. Whoever is reported is not told. You can send 10 an hour and 20 a day.
    """
    text = call.body.pop("text")
    about = reports.topic(call.site, call.player, **call.body)
    return reports.send(call.site, call.player, "report", text, about, call.now)
