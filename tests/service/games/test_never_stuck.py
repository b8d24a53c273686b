"""Whatever people do at a table, in any order, it goes on or waits for something that will come.

For a longer search: STUCK_EXAMPLES=1000 pytest tests/service/games/test_never_stuck.py
"""

import os
import random
import secrets
from contextlib import suppress
from itertools import count

import pytest
from hypothesis import settings, stateful
from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, rule

from lamapost_engine import legal_actions
from lamapost_service.accounts import holidays, mail_tokens, profiles
from lamapost_service.errors import ServiceError
from lamapost_service.games import absence, moves, tables
from lamapost_service.lobby import new_games, organising, seating
from lamapost_service.maintenance import game_checks
from lamapost_service.moderation import operator_actions
from lamapost_service.privacy import deletion
from lamapost_service.store import people
from tests.clients import PASSWORD
from tests.service.rigging import DAY, HOUR

EXAMPLES = int(os.environ.get("STUCK_EXAMPLES", 12))
# A pause, a holiday and a sleep of 30 days each, and the turns that are missed between them.
LONGEST_SILENCE = 120 * DAY
someone = st.integers(0, 2)
_numbers = count()


class OneTable(stateful.RuleBasedStateMachine):
    def __init__(self, world):
        super().__init__()
        self.world, self.site, self.game = world, world.site, None

    @initialize(
        size=st.sampled_from([2, 3]),
        rounds=st.sampled_from([None, 2]),
        bot=st.booleans(),
        all_join=st.sampled_from([True, True, False]),
    )
    def set_up(self, size, rounds, bot, all_join):
        now = self.world.now
        self.players = [
            profiles.sign_up(self.site, "", now, f"p{next(_numbers)}", PASSWORD)["player"]["id"]
            for _ in range(size)
        ]
        plan = new_games.Plan(
            [{"player_id": each} for each in self.players[1:]] + [{"bot": "easy"}] * bot,
            bank_seconds=0,
            stand_in_level="easy",
            rounds_at_once=rounds,
        )
        self.game = new_games.create(self.site, self.players[0], plan, now)[0]["id"]
        for who in range(1, size) if all_join else ():
            self.join(who)

    def player(self, who):
        return self.players[who % len(self.players)]

    def table(self):
        return tables.look_at(self.site, self.game)

    def attempt(self, act, who, *given):
        """As the API would, which lets in nobody who is deleted or disabled."""
        player = people.get(self.site.db, self.player(who))
        if not (player.deleted_at or player.disabled_at):
            with suppress(ServiceError):
                act(self.site, player.id, *given, self.world.now)

    @rule(who=someone)
    def join(self, who):
        self.attempt(seating.join, who, self.game)

    @rule()
    def start_with_bots(self):
        self.attempt(organising.start, 0, self.game)

    @rule(which=st.integers(0, 1))
    def move(self, which):
        if running := self.table().running:
            table = running[which % len(running)]
            if table.mover.player_id:
                who, game = self.players.index(table.mover.player_id), table.started
                self.attempt(moves.act, who, table.id, game.turn, legal_actions(game)[0])

    @rule(who=someone, games=st.sampled_from(holidays.CHOICES), days=st.sampled_from([0, 2, 25]))
    def go_on_holiday_or_come_home(self, who, games, days):
        wanted = {"until": self.world.now + days * DAY, "games": games}
        self.attempt(holidays.take, who, wanted if days else None)

    @rule(who=someone, active=st.sampled_from([True, True, False]))
    def ask_for_a_pause_or_resume(self, who, active):
        self.attempt(absence.set_pause, who, self.game, active)

    @rule(who=someone, active=st.booleans())
    def hand_over_or_come_back(self, who, active):
        self.attempt(absence.set_stand_in, who, self.game, active)

    @rule(who=someone, how=st.sampled_from(["leave", "decline", "delete", "disable", "enable"]))
    def go(self, who, how):
        if how in ("disable", "enable"):
            with suppress(ServiceError):
                operator_actions.set_disabled(
                    self.site, self.player(who), how == "disable", self.world.now
                )
        elif how == "delete":
            self.attempt(_delete, who)
        else:
            self.attempt(absence.leave if how == "leave" else seating.decline, who, self.game)

    @rule(hours=st.sampled_from([0, 1, 24, 24, 49, 100, 31 * 24]))
    def let_time_pass(self, hours):
        """Workers run only here, so other steps also meet a table that they have yet to reach."""
        self.world.wait(hours * HOUR)
        table = self.table()
        for each in table.running:
            assert not any(seat.person.deleted_at for seat in table.people)
            assert each.hold or (not each.mover.is_machine and each.deadline > self.world.now)

    @invariant()
    def something_is_due_and_no_hold_is_overlooked(self):
        table = self.table()
        for each in table.boards:
            assert game_checks._first_fault(self.site, each.id, self.world.now) is None
        for each in table.running:
            present = [seat for seat in table.people if not seat.stand_in]
            if any(s.wants_pause for s in table.people) and all(s.wants_pause for s in present):
                assert each.hold, "a pause that is due has not begun"
            if table.people and all(seat.stand_in == "missed" for seat in table.people):
                assert each.hold, "a table with nobody left plays on"
            assert not (each.hold == "asleep" and present)

    def teardown(self):
        if self.game:
            self.world.wait(LONGEST_SILENCE)
            assert {each.status for each in self.table().boards} <= {"finished", "cancelled"}


def _delete(site, player_id, now):
    deletion.confirm_by_reply(site, mail_tokens.MailToken(player_id), now)


@pytest.mark.slow
def test_no_game_or_match_is_ever_stuck(world, monkeypatch):
    chance = random.Random(1)
    monkeypatch.setattr(secrets, "token_hex", lambda size: chance.randbytes(size).hex())
    stateful.run_state_machine_as_test(
        lambda: OneTable(world), settings=settings(max_examples=EXAMPLES, stateful_step_count=25)
    )
