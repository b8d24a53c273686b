import pytest

from lamapost_service.notifications.outgoing_mail.refusals import is_hard


@pytest.mark.parametrize(
    "reason",
    [
        "550-5.1.1 The email account that you tried to reach does not exist.",
        "550 5.1.1 <spam.filter@example.org>: Recipient address rejected: User unknown",
        "550 5.1.2 Recipient address rejected: Domain not found",
        "553 5.3.0 <a@example.org>... No such user here",
        "550 Unknown user a@example.jp",
        "554 delivery error: dd This user doesn’t have a yahoo.com account",
        "550 5.5.0 Requested action not taken: mailbox unavailable",
        "550 Unrouteable address",
        "550 Usuari desconegut",
    ],
)
def test_clear_evidence_of_an_unknown_mailbox_is_hard(reason):
    assert is_hard(reason)


@pytest.mark.parametrize(
    "reason",
    [
        "554 Service currently unavailable",
        "554 Message rejected: Sending paused for this account",
        "554 Transaction failed",
        "550 Requested action not taken: mailbox unavailable",
        "550 5.1.1 This account has been suspended",
        "550 5.0.0 The message was filtered",
        "5.0.0 This is a permanent error. Unknown reason.",
        "Delivery failed permanently. Message expired: domain not found",
        "450 User unknown",
        "550 4.1.1 User unknown",
        "550 5.7.1 Unknown user",
        "535 User not found",
        "550 Authentication failed: no such user",
        "550 5.1.0 Sender address rejected: User unknown",
        "553 Domain of sender address does not exist",
        "554 5.4.4 Unable to route",
        "550 Command not found",
    ],
)
def test_anything_less_is_not_hard(reason):
    assert not is_hard(reason)
