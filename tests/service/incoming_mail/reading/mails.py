"""Small mails to read, and what a reading comes to."""

from lamapost_service.incoming_mail.reading import Command, read

HEAD = "From: anna@example.org\nTo: play+abc@example.net\n"


def mail(body="", headers="", type_="text/plain; charset=utf-8", encoding="utf-8"):
    return f"{headers}{HEAD}Content-Type: {type_}\n\n".encode() + body.encode(encoding)


def multipart(kind, *parts, headers=""):
    """Each part is its content type, with any further headers, and its body."""
    body = "".join(f"--cut\nContent-Type: {head}\n\n{text}\n" for head, text in parts)
    return mail(f"{body}--cut--\n", headers, f"multipart/{kind}; boundary=cut")


def result(raw):
    reply = read(raw)
    if reply.automatic:
        return "ignore"
    return str(reply.moves[0]) if len(reply.moves) == 1 else "ask"


def _spelt(meaning, label=None):
    words = " ".join(filter(None, meaning)) if isinstance(meaning, Command) else str(meaning)
    return f"{label}:{words}" if label else words


def outcome(reply):
    said = [_spelt(each) for each in (*reply.moves, *reply.commands)]
    said += [_spelt(each, label) for label, all_ in reply.by_round.items() for each in all_]
    return "+".join(said) or "+".join(f"?{_spelt(each, label)}" for label, each in reply.guesses)


def wordings_in(path):
    """The result and the reply of each row below the heading. `\\n` is a line break."""
    rows = path.read_text(encoding="utf-8-sig").splitlines()
    for number, row in enumerate(rows[1:], start=2):
        if row.strip():
            expected, tab, rest = row.partition("\t")
            if not tab:
                raise ValueError(f"Line {number} has no tab between its result and its reply.")
            yield expected.strip(), rest.partition("\t")[0].replace("\\n", "\n")
