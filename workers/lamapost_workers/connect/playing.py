"""Plays every game of one account.

The feed only says when to look. What to do comes from the lists of games, so nothing has to be
remembered across a restart of either side.
"""

import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, NoReturn

import click

from lamapost_workers.arena.program import Fault
from lamapost_workers.connect.chooser import Chooser
from lamapost_workers.connect.remote import WAIT_SECONDS, Refused, Remote, tell

if TYPE_CHECKING:
    from lamapost_service.games.model.view_types import View

_TRIES_A_TURN = 2
_SECONDS_SET_ASIDE = 300
_SECONDS_TO_START_OVER = 5


class Player:
    def __init__(self, remote: Remote, choose: Chooser, accepts: bool) -> None:
        self._remote, self._choose, self._accepts = remote, choose, accepts
        # Until when, by game and turn.
        self._set_aside: dict[tuple[str, int], float] = {}

    def run(self) -> NoReturn:
        while True:
            try:
                self._follow()
            except Refused as refusal:
                # A proxy's page during a restart, or a cursor from before a restore.
                tell(f"Starting over: {refusal.message}")
                time.sleep(_SECONDS_TO_START_OVER)

    def _follow(self) -> NoReturn:
        cursor = self._remote.call("GET", "/events", after="now")["next"]
        self._take_seats_back()
        while True:
            if self._accepts:
                self._accept_invitations()
            for view in self._remote.games(turn="mine"):
                self._move(view)
            if self._set_aside and not self._choose.has_worked:
                raise click.ClickException("the program has not given one legal answer")
            page = self._remote.call("GET", "/events", after=cursor, wait=WAIT_SECONDS, limit=200)
            cursor = page["next"]
            if any(event["type"] == "stand_in_changed" for event in page["items"]):
                self._take_seats_back()

    def _accept_invitations(self) -> None:
        for view in self._remote.games(invited="true"):
            with _in_game(view):
                self._remote.call("POST", f"/games/{view['id']}/join")
                click.echo(f"{_title(view)}: joined")

    def _take_seats_back(self) -> None:
        """Those lost by missing turns. One that was handed over stays with the stand-in."""
        for view in self._remote.games(status="active"):
            if view["you"] and view["seats"][view["you"]["seat"]]["stand_in"]:
                game = f"/games/{view['id']}"
                with _in_game(view):
                    if self._remote.call("GET", f"{game}/seat")["stand_in"] == "missed":
                        self._remote.call("PUT", f"{game}/stand-in", {"active": False})
                        click.echo(f"{_title(view)}: took the seat back from the stand-in")

    def _move(self, view: "View") -> None:
        now, turn = time.monotonic(), view["turn"]
        self._set_aside = {key: until for key, until in self._set_aside.items() if until > now}
        if (view["id"], turn) in self._set_aside:
            return
        shown = self._with_results(view)
        for _ in range(_TRIES_A_TURN):
            try:
                action = self._choose(shown)
            except Fault as fault:
                tell(f"{_title(view)}, turn {turn}: {fault}")
                continue
            with _in_game(view):
                body = {"turn": turn, **action.to_json()}
                self._remote.call("POST", f"/games/{view['id']}/actions", body)
                click.echo(f"{_title(view)}, turn {turn}: {action}")
            return
        tell(f"{_title(view)}: this turn is left for {_SECONDS_SET_ASIDE // 60} minutes.")
        self._set_aside[view["id"], turn] = now + _SECONDS_SET_ASIDE

    def _with_results(self, view: "View") -> Mapping[str, object]:
        """The protocol has the other rounds' results in `match`, and a view has not."""
        if not (match := view.get("match")):
            return view
        rounds = self._remote.call("GET", f"/matches/{match['id']}")["games"]
        others = (each for each in rounds if each["id"] != view["id"])
        results = [each["rounds"][0] for each in others if each["status"] == "finished"]
        return {**view, "match": {**match, "results": results}}


def _title(view: "View") -> str:
    return f"{view['name']} ({view['id']})" if view["name"] else view["id"]


@contextmanager
def _in_game(view: "View") -> Iterator[None]:
    """A game can change between a look and a call, and that must not stop the others."""
    try:
        yield
    except Refused as refusal:
        tell(f"{_title(view)}: {refusal.message}")
