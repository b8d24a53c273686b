"""What a mail server's refusal means, whether it comes as an SMTP answer or in a bounce."""

import re

MAX_REASON = 20_000
_STATUS = re.compile(r"(?<![\w.])[45]\.[0-7]\.\d{1,3}(?!\.?\d)")
# RFC 3463 and RFC 7505: no such mailbox, no such domain, moved away, a domain that takes no mail.
# The last is how Microsoft 365 passes on another server's unknown recipient.
_NO_SUCH_ADDRESS = ("5.1.1", "5.1.2", "5.1.6", "5.1.10", "5.1.351")
# Servers use these for many things, so the words decide.
_VAGUE = ("5.0.0", "5.1.0", "5.1.3", "5.2.0", "5.2.1", "5.3.0", "5.4.0", "5.4.1", "5.4.4", "5.5.0")

_WHO = r"(?:user(?: ?name)?|recipient(?:'s)?(?: name)?|mailbox|address(?:ee)?|account|domain)s?"
_UNKNOWN_MAILBOX = re.compile(
    rf"(?:unknown|no such|non-?existent) (?:local |virtual |e?-?mail )?(?:{_WHO}|local.part)\b"
    rf"|\b{_WHO}(?: \S+)? (?:is |was )?"
    r"(?:unknown|not (?:found|known|listed|recogni[sz]ed)|(?:does not|doesn't|no longer) exist)"
    rf"|\b{_WHO} (?:you \w+ (?:to reach )?)?(?:does not exist|(?:couldn't|could not) be found)"
    r"|invalid (?:recipient|mailbox|user)\b|not a valid (?:mailbox|user|recipient)\b"
    r"|no mailbox (?:here|by that name)|doesn't have an? \S+ account|unroute?able address"
    r"|recip(?:ient)?notfound"
    # The forms in which Microsoft 365 and Outlook.com say it.
    r"|5\.4\.1 recipient address rejected: access denied"
    r"|5\.5\.0 requested action not taken: mailbox unavailable"
    r"|(?:あて先|宛先|アドレス|ユーザー?)[^。]{0,20}(?:見つかりません|存在しません|不明)"
    r"|(?:usuari|destinatari)o? (?:desconegut|desconocido|no existe)"
)
# Words for a mailbox that is there, or for a cause that has nothing to do with it.
_OTHER_CAUSE = re.compile(
    r"\bfull\b|quota|suspend|disabled|inactive|deactivated|locked|paused|frozen|\bfilter|spam"
    r"|blackl|blockl|reputation|temporar|expired|timed? ?out|will (?:be )?retr|\b4[25]\d\b|容量"
)
_OUR_SENDER = re.compile(
    r"\bsender(?:'s)? (?:address|domain|verif|rej|den|unknown|is|not)|\b(?:of|unknown|bad) sender"
    r"|\bfrom:? (?:address|domain|header)|\bmail from\b|return.path|send ?as|\b5\.1\.[78]\b"
)
_OUR_ACCOUNT = re.compile(
    r"^(?:421|53[0458])|\b[45]\.(?:3\.[125]|4\.5|7\.(?:[89]|1[0-4]|57|60))\b|authenticat"
    r"|authori[sz]|password|log ?in|logged|relay(?:ing)? (?:access )?(?:den|not|proh|disal)"
    r"|(?:to|not) relay\b|\brate\b|\bsending\b|(?:daily|hourly) (?:limit|quota)|too many|throttl"
    r"|paused|your account|service (?:\w+ )?(?:un|not )available|client host|starttls"
)
# Gmail's form, whose status may be 4.0.0. A missing host behind an MX record may come back.
_NO_SUCH_DOMAIN = re.compile(r"type 'mx' lookup of \S+ responded with code nxdomain")
# RFC 7372's codes for SPF, DKIM and reverse DNS, Gmail's for bulk senders, and Microsoft's bans.
_DISTRUST = re.compile(
    r"\b[45]\.7\.(?:2\d|3[0-2]|40|5(?:0[1-9]|1[0135])|6[0-4]\d|7[0-5]\d)\b|\b5\.(?:1\.[78]|1\.90|4\.5)\b"
    r"|\b(?:spf|dkim|dmarc|ptr|dnsbl|rbl)\b|reverse (?:dns|hostname)|unauthenticated|unsolicited"
    r"|reputation|spamhaus|\bspam\b|bl[ao]ck ?list|banned (?:sending|sender)"
    r"|sending (?:limit|quota)|limit for sending|client host|sender (?:address rej|verif)"
    r"|relay(?:ing)? (?:access )?denied"
)
_CLOSED_MAILBOX = re.compile(r"\b5\.(?:1\.3|2\.[12])\b|mailbox (?:is )?(?:full|over)|over quota")
_TOO_LARGE = re.compile(r"\b5\.(?:2\.3|3\.4)\b|too (?:large|big)")


def is_hard(reason: str) -> bool:
    """Whether this is clear evidence of an unknown mailbox. In doubt it is not."""
    words = _words(reason)
    if _OUR_SENDER.search(words) or _OTHER_CAUSE.search(words):
        return False
    if _NO_SUCH_DOMAIN.search(words):
        return True
    codes = [code for code in _STATUS.findall(words) if code not in _VAGUE]
    if codes and codes[0] in _NO_SUCH_ADDRESS:
        # Microsoft gives its code to any refusal of a mailbox, and adds the other server's words.
        if codes[0] == "5.1.351" and (_DISTRUST.search(words) or "policy" in words):
            return False
        return not _OUR_ACCOUNT.search(words)
    return not codes and bool(_UNKNOWN_MAILBOX.search(words)) and not _OUR_ACCOUNT.search(words)


def is_about_us(reason: str) -> bool:
    """Whether it names our sender, password, quota or right to relay, or the server's own state."""
    words = _words(reason)
    return bool(_OUR_SENDER.search(words) or _OUR_ACCOUNT.search(words))


def distrusts_us(reason: str) -> bool:
    """Whether a bounce blames our sender, its authentication, its reputation or its quota."""
    return bool(_DISTRUST.search(_words(reason))) and not is_closed_mailbox(reason)


def is_closed_mailbox(reason: str) -> bool:
    """Whether the mailbox is full or switched off, or its address cannot be written to."""
    return bool(_CLOSED_MAILBOX.search(_words(reason)))


def is_too_large(reason: str) -> bool:
    return bool(_TOO_LARGE.search(_words(reason)))


def _words(reason: str) -> str:
    """Addresses and links are left out, since they can hold any word."""
    words = reason[:MAX_REASON].casefold().replace("’", "'").split()
    return " ".join(word for word in words if "@" not in word and "://" not in word)
