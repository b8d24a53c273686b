from hypothesis import given, seed, settings
from hypothesis import strategies as st

from lamapost_service.i18n.command_words import spellings
from lamapost_service.i18n.languages import LOCALES
from lamapost_service.incoming_mail.reading import read
from lamapost_service.notifications.outgoing_mail import OUR_MAIL_MARK
from tests.service.incoming_mail.reading.mails import mail
from tests.service.incoming_mail.reading.test_samples import SAMPLES

QUICK = settings(max_examples=200, deadline=None, database=None)
MAILS = [path.read_bytes() for path in sorted(SAMPLES.glob("*.eml"))]
SYNTAX = [
    *(b"\n", b"\n\n", b"\r", b"--", b'"', b"(", b"\\", b";", b"=", b"<", b">", b"@", b"\0", b"&#x"),
    *(b"=?utf-7?b?", b"?=", b"\x1b$B", b"\xff\xfe", b"; charset=utf-16", b"<!--", b"</div>"),
    *(b"\nContent-Transfer-Encoding: base64\n", b"\nAuthentication-Results: a; dkim=pass "),
]
EDITS = st.tuples(st.integers(0, 1500), st.integers(0, 20), st.sampled_from(SYNTAX) | st.binary())
COMMANDS = [spelling.format(8) for each in LOCALES for spelling in spellings(each).values()]
LINES = st.lists(st.sampled_from(COMMANDS) | st.text(st.characters(exclude_categories=["Cs"])))


@seed(1)
@QUICK
@given(st.sampled_from(MAILS), st.lists(EDITS, max_size=8))
def test_a_damaged_mail_is_read_into_text_that_can_be_stored(raw, edits):
    for position, length, insertion in edits:
        raw = raw[:position] + insertion + raw[position + length :]
    reply = read(raw)
    talk = [command.argument or "" for command in reply.commands]
    assert b"\0" not in "".join([reply.message_id, *reply.recipients, *talk]).encode()


@seed(2)
@QUICK
@given(LINES, st.sampled_from(["", "> "]))
def test_nothing_that_we_write_is_read_back(lines, prefix):
    ours = "\n".join([OUR_MAIL_MARK, *lines]).splitlines()
    reply = read(mail("draw\n\n" + "\n".join(prefix + line for line in ours)))
    assert ([str(move) for move in reply.moves], reply.commands) == (["draw"], ())
