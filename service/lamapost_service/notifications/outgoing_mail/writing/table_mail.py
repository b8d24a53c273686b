"""The one writer of a table in a mail: what was said, what happened, and what to decide."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from lamapost_service.games import views
from lamapost_service.games.model.seat import Seat
from lamapost_service.games.model.table import Table
from lamapost_service.i18n.command_words import QUESTION
from lamapost_service.jobs import notices
from lamapost_service.notifications import story_news
from lamapost_service.notifications.marks import Mark
from lamapost_service.notifications.narration import say
from lamapost_service.notifications.outgoing_mail.writing import news, position, question_ahead
from lamapost_service.notifications.outgoing_mail.writing.blocks import Block, Bullet, Text
from lamapost_service.notifications.outgoing_mail.writing.letter import Letter
from lamapost_service.notifications.story import Story

# Our own words in the English plain text, with one round to decide and for each further round.
MOST_WORDS, MORE_A_ROUND = 90, 35
# The same sentences take more words in the other languages.
_IN_TRANSLATION = 1.3


class Rank(IntEnum):
    """Talk and endings are free. The other parts get what words are left, in this order."""

    FREE = 0
    NEEDED = 1
    NEW_STANDING = 2
    FOR_YOU = 3
    HOLIDAY = 4
    QUESTION = 5
    LAST_MOVES = 6
    OLD_STANDING = 7


class _Part(NamedTuple):
    rank: Rank
    blocks: Sequence[Block]


class TableMail:
    """A table as its reader has not yet heard of it."""

    def __init__(self, letter: Letter, table: Table, seat: Seat) -> None:
        self._letter, self._table, self._seat = letter, table, seat
        self.mark = Mark(letter.site, notices.MAIL, table, seat, letter.job.id)
        self.story = Story(letter.to.locale, table, seat)
        self.news = story_news.read(
            letter.site, letter.to.locale, table, seat, since=self.mark.since
        )
        self.endings = self.story.endings(self.news.told)
        self.mark.has_news = bool(self.endings or self.news.said)
        # A paused board counts, since a move sets it going again.
        self.waiting = [b for b in table.running if b.mover is seat and not seat.stand_in]
        self.question: question_ahead.Asked | None = None

    def ask_ahead(self) -> None:
        self.question = question_ahead.choose(self._table, self._seat)

    def write(self, introduce: bool = False) -> None:
        """As the body of its letter. `introduce` lets a newcomer's mail explain how to play."""
        letter, others = self._letter, self._letter.mail_token.pending
        self._bind_replies(self.question)
        parts = self._parts(None)
        if introduce and self.waiting and self.mark.is_newcomer:
            self.mark.introduces = True
            parts.append(_Part(Rank.NEEDED, [self._introduction()]))
        kept = self._fit(parts, letter.words_so_far())
        if self.question and all(part.rank != Rank.QUESTION for part in kept):
            letter.mail_token = letter.mail_token._replace(pending=others)
            self._bind_replies(None)
        letter.add(*(block for part in kept for block in part.blocks))
        letter.marks.append(self.mark)

    def entry(self) -> list[Block]:
        """As one of several in a letter. That has one Reply-To, so each entry has an address."""
        letter, _ = self._letter, self._letter.words
        turn, turns = self._turns()
        pending = [self._pending(self.question)] if self.question else None
        mail_token = letter.mail_token._replace(
            game_id=self._table.id, turn=turn, turns=turns, pending=pending
        )
        address = letter.address("reply", mail_token)
        kept = self._fit(self._parts(address), 0)
        where = Text(_("Replies about this game go to %(address)s", address=address), small=True)
        title = Bullet(self._table.name, box=True)
        return [title, *(block for part in kept for block in part.blocks), where]

    def _turns(self) -> tuple[int | None, dict[str, int] | None]:
        """What a move in a reply is good for: a turn, or one for each round's label."""
        if self._table.match_id:
            return None, {board.label: board.started.turn for board in self.waiting}
        if self.waiting:
            return self.waiting[0].started.turn, None
        return self._letter.job.turn or self._table.first.started.turn, None

    def _pending(self, question: question_ahead.Asked) -> list[str]:
        return [QUESTION, question.question["id"], question.board.label]

    def _bind_replies(self, question: question_ahead.Asked | None) -> None:
        letter = self._letter
        if question:
            letter.mail_token = letter.mail_token._replace(pending=[self._pending(question)])
        turn, turns = self._turns() if self._table.running else (None, None)
        letter.take_replies(turn=turn, turns=turns)

    def _parts(self, address: str | None) -> list[_Part]:
        letter, table, seat = self._letter, self._table, self._seat
        _ = letter.words
        parts = [
            _Part(Rank.FREE, news.talk(_, self.news.said)),
            _Part(Rank.FREE, news.endings(_, self.endings)),
        ]
        if standing := self.story.standing():
            is_new = self.endings or not self.waiting
            rank = Rank.NEW_STANDING if is_new else Rank.OLD_STANDING
            parts.append(_Part(rank, [news.standing(_, standing)]))
        if self.news.for_you:
            parts.append(_Part(Rank.FOR_YOU, [news.for_you(_, table, self.news)]))
        if len(self.waiting) == 1:
            parts.append(_Part(Rank.LAST_MOVES, news.last_moves(_, self.waiting[0], seat)))
        for away in story_news.holidays(_.locale, table, seat):
            parts.append(_Part(Rank.HOLIDAY, [Bullet("", away)]))
        parts.append(_Part(Rank.NEEDED, self._decisions(address)))
        if self.question:
            parts.append(_Part(Rank.QUESTION, question_ahead.ask(letter, self.question, address)))
        return parts

    def _decisions(self, address: str | None) -> list[Block]:
        letter, _ = self._letter, self._letter.words
        seen = [views.render(board, self._seat) for board in self.waiting]
        blocks = [b for view in seen for b in position.decision(letter, view, len(seen), address)]
        if len(seen) > 1:
            example = f"{self.waiting[0].label}: …"
            line = _("“%(text)s”", text=example)
            blocks.append(Text(_("Reply with a line for each round: %(line)s", line=line), True))
        if timed := [view for view in seen if view["deadline"]]:
            soonest = min(timed, key=lambda view: str(view["deadline"]))
            blocks.append(Text(position.deadline(_, soonest), small=True))
        if not seen and self._table.running and not self._table.hold:
            view = views.render(self._table.first, self._seat)
            movers = dict.fromkeys(board.mover.seat for board in self._table.running)
            names = _.listed([position.name_of(_, view, each) for each in movers])
            blocks.append(Text(_("The table is waiting for %(name)s.", name=names), small=True))
        return blocks

    def _introduction(self) -> Text:
        _ = self._letter.words
        if any(views.private_of(board, self._seat).threshold is not None for board in self.waiting):
            routine = say(_.locale, story_news.WHAT_ROUTINE_IS)
        else:
            routine = _(
                "Reply %(routine)s and you are asked only when there is a real choice.",
                routine=_.typed("routine"),
            )
        talk = _("To talk, write under your move. Rules: %(help)s.", help=_.typed("help"))
        return Text(_.joined([routine, talk]), small=True)

    def _fit(self, parts: list[_Part], used: int) -> list[_Part]:
        room: float = MOST_WORDS + MORE_A_ROUND * max(0, len(self.waiting) - 1)
        room = room * (1 if self._letter.to.locale == "en" else _IN_TRANSLATION) - used
        kept = set()
        for place, part in sorted(enumerate(parts), key=lambda each: each[1].rank):
            words = sum(len(block.plain().split()) for block in part.blocks if part.rank)
            # Only a mail that asks for a move has to be short.
            if part.rank <= Rank.NEEDED or words <= room or not self.waiting:
                kept.add(place)
                room -= words
        return [part for place, part in enumerate(parts) if place in kept]
