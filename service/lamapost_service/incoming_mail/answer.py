"""What the sender of a reply is to be told, gathered while its commands run."""

import textwrap
from dataclasses import dataclass, field, replace

from lamapost_service.incoming_mail.requests import Request
from lamapost_service.jobs.payloads import MailPayload, Note, OfferedTalk


@dataclass
class Answer:
    notes: list[Note] = field(default_factory=list)
    offers: list[Request] = field(default_factory=list)
    talk: OfferedTalk | None = None
    # Words that their writer may pass to the operators, as an id and the text.
    for_operator: list[str] | None = None
    needed: bool = False
    # Whether something went wrong or is asked, so that the reader may want to try again.
    asks: bool = False
    shows_game: bool = False
    shows_games: bool = False
    shows_help: bool = False
    joined: bool = False

    def copy(self) -> "Answer":
        return replace(self, notes=[*self.notes], offers=[*self.offers])

    def mention(self, message: str, about: Request | None = None, **facts: object) -> None:
        """Say this if an answer goes out for another reason."""
        note: Note = {"message": message, "facts": facts}
        if about:
            note["command"] = _short(about)
        if note not in self.notes:
            self.notes.append(note)

    def tell(self, message: str, about: Request | None = None, **facts: object) -> None:
        self.mention(message, about, **facts)
        self.needed = True

    def explain(self, message: str, about: Request | None = None, **facts: object) -> None:
        """Say this, and show what waits for the reader."""
        self.mention(message, about, **facts)
        self.ask()

    def refuse(self, about: Request, message: str, facts: dict[str, object]) -> None:
        note: Note = {"message": message, "facts": facts, "refused": True}
        note["command"] = _short(about)
        self.notes.append(note)
        self.ask()

    def offer_talk(self, talk: OfferedTalk) -> None:
        self.talk, self.needed = talk, True

    def ask(self) -> None:
        self.needed = self.asks = True

    def show_game(self) -> None:
        self.needed = self.shows_game = True

    def payload(self) -> MailPayload:
        data: MailPayload = {
            "kind": "answer" if self.shows_game or self.asks or self.talk else "done",
            "brief": not self.shows_game,
            "told": self.notes,
            # The name, argument and label of each in turn.
            "offer": [field for request in self.offers for field in request],
            "help": self.shows_help,
            "games": self.shows_games,
            "joined": self.joined,
        }
        if self.talk:
            data["talk"], data["only_talk"] = self.talk, not (self.asks or self.shows_game)
        if self.for_operator:
            data["for_operator"] = self.for_operator
        return data


def _short(request: Request) -> list[str]:
    name, argument, label = request
    return [name, textwrap.shorten(argument[:200], 60, placeholder="…"), label]
