"""Which Authentication-Results headers vouch for a sender at example.org."""

import pytest

from lamapost_service.incoming_mail.reading import read, vouches
from tests.service.incoming_mail.reading.mails import mail

HOP = "Received: from out.example.org by mx.example.net"
DMARC = "dmarc=pass header.from=example.org"
DKIM = "dkim=pass header.d=example.org"
SPF = "spf=pass smtp.mailfrom=example.org"
NAMELESS = f"spf=fail (sender IP is 192.0.2.1) smtp.mailfrom=example.com; dkim=none;{DMARC};"


def vouched(*results, server="MX.example.net"):
    lines = (each if each == HOP else f"Authentication-Results: {each}" for each in results)
    return vouches(read(mail("draw", "".join(f"{line}\n" for line in lines))), server)


@pytest.mark.parametrize(
    "results",
    [
        "mx.example.net; dmarc=pass (p=none; dis=none) header.from=example.org",
        "mx.example.net 1;\n\tspf=fail;\n\tDKIM=Pass header.d=example.org",
        'mx.example.net (Postfix); dkim/1 = pass reason="a; b" header.i=@mail.example.org',
        'mx.example.net; spf=pass smtp.mailfrom="bounce=1@example.org"',
        "mx.example.net; dmarc=pass",
    ],
)
def test_an_aligned_pass_from_our_server_vouches(results):
    assert vouched(results)


@pytest.mark.parametrize(
    "results",
    [
        "mx.example.net; none",
        "mx.example.net.example.com; dmarc=pass header.from=example.org",
        "mx.example.net; dmarc=pass header.from=example.com",
        "mx.example.net; dmarc=fail header.from=example.org; dkim=pass header.d=example.com",
        "mx.example.net; dkim=pass header.d=notexample.org",
        "mx.example.net; dkim=pass header.d=org",
        "mx.example.net; dkim=pass",
        "mx.example.net; spf=pass smtp.helo=example.org",
        "mx.example.net; spf=pass smtp.mailfrom=example.org@example.com",
        "mx.example.net; spf=fail (; dmarc=pass header.from=example.org)",
        'mx.example.net; spf=fail smtp.mailfrom="; dmarc=pass "@example.com',
        'mx.example.net; spf=pass smtp.mailfrom="a@example.org b"@example.com',
    ],
)
def test_nothing_else_vouches(results):
    assert not vouched(results)


def test_results_under_a_failure_or_another_servers_do_not_count():
    assert not vouched()
    assert not vouched("mx.example.net; dmarc=fail", "mx.example.net; dmarc=pass")
    assert not vouched("mx.example.com; none", "mx.example.net; dmarc=pass")


ICLOUD = [
    *("bimi.icloud.com; bimi=skipped", "arc.icloud.com; arc=none"),
    *(f"dmarc.icloud.com; {DMARC}", "dkim-verifier.icloud.com; dkim=none"),
]
FASTMAIL = [
    f"mx3.messagingengine.com; {each}" for each in ("x-ptr=pass", "arc=none", f"dkim=none; {SPF}")
]


@pytest.mark.parametrize(
    ("server", "results"),
    [
        ("icloud.com", [HOP, *ICLOUD, HOP]),
        ("dmarc.icloud.com", ICLOUD),
        ("messagingengine.com", FASTMAIL),
        ("mx3.messagingengine.com", FASTMAIL),
        ("mx.example.net", ["mx.example.net; dkim=none", f"mx.example.net; {DMARC}"]),
        ("mx.example.net", [f"mx.example.net; {x}" for x in ("dmarc=none", "spf=fail", DKIM)]),
        ("outlook.com", [HOP, NAMELESS, HOP]),
        ("outlook.com", [f"{SPF}; dmarc=none"]),
        ("outlook.com", [f"mx.microsoft.com 1; {DMARC}"]),
    ],
)
def test_a_verdict_lower_down_or_with_no_name_vouches(server, results):
    assert vouched(*results, server=server)


@pytest.mark.parametrize(
    "results",
    [
        ["mx.example.net; dkim=none", HOP, f"mx.example.net; {DMARC}"],
        ["mx.example.net; dkim=none", f"mx.example.net; {DKIM}"],
        ["mx.example.net; dkim=none", f"forged.mx.example.net; {DMARC}"],
        ["mx.example.net; dkim=none", "mx.example.com; arc=none", f"mx.example.net; {DMARC}"],
        ["mx.example.net; spf=softfail", f"mx.example.net; {DKIM}"],
        [
            "mx.example.net; arc=none",
            "mx.example.net; dkim=none; spf=fail",
            f"mx.example.net; {DMARC}",
        ],
        ["mx.example.net; dmarc=fail", f"mx.example.net; {DKIM}"],
        ["mx.example.net; none", f"mx.example.net; {DMARC}"],
        ["mx.example.net; dkim=none", NAMELESS],
        [NAMELESS],
    ],
)
def test_a_header_that_the_sender_added_vouches_for_nobody(results):
    assert not vouched(*results)


@pytest.mark.parametrize(
    "forged", [NAMELESS, f"mx.microsoft.com; {DMARC}", f"outlook.com; {DMARC}"]
)
def test_only_the_top_header_is_microsofts(forged):
    assert not vouched("dkim=none header.d=none", forged, server="outlook.com")
