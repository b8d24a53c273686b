"""Loaded by Schemathesis in generated_calls.py."""

import re

import schemathesis
from schemathesis.openapi.checks import RejectedPositiveData

# Schemathesis expects whatever fits a schema to be taken. No schema can state these refusals, and
# their status has to be 422. Any other 422 for such a request is still a failure.
_BEYOND_A_SCHEMA = [
    # What the site holds.
    "not a cursor that this list gave",
    "Nobody here (is called|has the id)",
    "Give your current password",
    "This link has expired",
    "The name or the code is wrong",
    "not a mark that this game's story gave",
    "That person is on the list already",
    "A child plays only in private games",
    "already used for a different request",
    "not a time zone",
    "is not a type of event",
    "can have only one seat",
    "Default orders are for every round",
    # The time now, and arithmetic.
    "not a time like",
    "This time has passed",
    "A holiday must end",
    "Games wait for at most",
    "Quiet hours last",
    # Addresses that are well formed and cannot be mailed, and text that is all invisible.
    "not a mail address",
    "needs a character that can be seen",
    r"has 1 to \d+ characters",
    "Length must be between 1 and",
    # Digits of any script count, with anything between them that is not a letter.
    "The code has nine digits",
]


@schemathesis.hook
def filter_failure(context, failure, case, response):
    if not isinstance(failure, RejectedPositiveData) or response.status_code != 422:
        return True
    problem = response.json()
    if problem["code"] == "illegal_action":
        return False
    reasons = [reason for each in problem["errors"].values() for reason in each]
    return not all(re.search("|".join(_BEYOND_A_SCHEMA), reason) for reason in reasons)
