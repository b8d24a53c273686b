"""Time that is lost by us: no worker runs, our mail does not go, or the system's clock is wrong."""

import pytest
import sqlalchemy as sa

from lamapost_service.common.times import rfc3339
from lamapost_service.incoming_mail import receiving
from lamapost_service.jobs import queue
from lamapost_service.jobs.job import Job
from lamapost_service.maintenance import pruning
from lamapost_service.store import facts, idempotency
from lamapost_service.store.models import IdempotencyKeyRow
from lamapost_workers.background.handlers import HANDLERS
from lamapost_workers.background.runner import Runner
from tests.service.incoming_mail.post import reply_to, text
from tests.service.rigging import DAY, DRAW, HOUR, seconds, table_of_two
from tests.smtp_servers import Picky

TIMES = {"turn_seconds": 10 * HOUR, "bank_seconds": 5 * HOUR}
WHOLE = 15 * HOUR
STEPS = pytest.mark.parametrize("step", [30 * DAY, HOUR, -HOUR, -30 * DAY])


@pytest.fixture
def game(world, anna, hide):
    """It is anna's turn, and an hour of it has gone."""
    game = table_of_two(world, anna, hide, **TIMES)
    world.wait(HOUR)
    sweep(world)
    return game


def left(world, player, game):
    return seconds(player.view(game)["deadline"]) - world.now


def actors(player, game):
    return [event["action"]["by"] for event in player.events(game, "action")]


def sweep(world):
    runner = Runner(world.site, HANDLERS)
    runner.sweep(runner.run)
    world.work()


def jump(world, step):
    world.now += step
    sweep(world)


@pytest.mark.parametrize("sweep_is_first", [True, False])
@pytest.mark.parametrize("ever_ran", [True, False])
@pytest.mark.parametrize("mail", [True, False])
def test_a_turn_that_began_with_no_worker_is_whole_when_one_comes(
    world, anna, mail, ever_ran, sweep_is_first
):
    hide = world.player("hide", mail=mail)
    game = table_of_two(world, anna, hide, **TIMES)
    if ever_ran:
        sweep(world)
    anna.move(game, DRAW)
    world.now += 2 * DAY
    if not sweep_is_first:
        world.work()
    sweep(world)
    assert (actors(hide, game), left(world, hide, game)) == (["player"], WHOLE)
    turn = str(hide.view(game)["turn"])
    told = [each for each in world.mails("turn") if each["X-Lamapost-Turn"] == turn]
    assert len(told) == mail


def test_a_move_made_while_no_worker_runs_costs_no_bank(world, anna, game):
    world.now += 2 * DAY
    assert anna.move(game, DRAW)["seats"][0]["bank_left"] == 5 * HOUR


def test_a_short_outage_is_given_back_to_a_short_turn(world, anna, hide):
    game = table_of_two(world, anna, hide, turn_seconds=60, bank_seconds=0)
    world.wait(20)
    world.outage(50)
    assert (actors(anna, game), left(world, anna, game)) == ([], 40)


@pytest.fixture
def server():
    with Picky() as server:
        yield server


def turn_whose_mail_fails(make_world, server, refusal, **times):
    world = make_world(smtp_url=server.url)
    anna, hide = world.player("anna"), world.player("hide", mail=True)
    game = table_of_two(world, anna, hide, bank_seconds=0, **times)
    world.wait(0)
    server.refusals = refusal
    server.mails.clear()
    anna.move(game, DRAW)
    return world, hide, game


def test_a_turn_runs_from_when_our_server_takes_its_mail(make_world, server):
    refusal = {"MAIL": "451 Try later"}
    world, hide, game = turn_whose_mail_fails(make_world, server, refusal, turn_seconds=600)
    world.wait(HOUR)
    server.refusals = {}
    while not server.mails:
        world.wait(10)
    (mail,) = server.mails
    assert actors(hide, game) == ["player"] and 590 <= left(world, hide, game) <= 600
    assert hide.view(game)["deadline"][11:16] in text(mail)
    world.wait(600)
    assert actors(hide, game) == ["player", "stand_in"]


@pytest.mark.parametrize(
    ("refusal", "waits"),
    [
        ({"MAIL": "451 Try later"}, 5 * DAY),
        ({"RCPT": "450 4.2.1 Mailbox busy"}, 2 * HOUR),
        ({"RCPT": "550 5.1.1 No such user"}, 0),
    ],
)
def test_mail_that_never_goes_holds_a_turn_only_so_long(make_world, server, refusal, waits):
    world, hide, game = turn_whose_mail_fails(make_world, server, refusal, turn_seconds=2 * HOUR)
    world.wait(60)
    # Skipping the tries in between, of which five days hold hundreds.
    world.now += waits
    facts.put(world.site.db, "swept_at", world.now)
    world.wait(2 * HOUR - 200)
    assert actors(hide, game) == ["player"]
    world.wait(300)
    assert actors(hide, game) == ["player", "stand_in"]


@STEPS
def test_a_clock_that_jumps_and_recovers_leaves_the_deadline_where_it_was(world, anna, game, step):
    deadline = anna.view(game)["deadline"]
    jump(world, step)
    assert left(world, anna, game) == 14 * HOUR
    world.wait(5)
    jump(world, -step)
    assert (actors(anna, game), anna.view(game)["deadline"]) == ([], deadline)
    world.wait(14 * HOUR - 6)
    assert actors(anna, game) == []
    world.wait(1)
    assert actors(anna, game) == ["stand_in"]


@STEPS
def test_a_game_made_during_a_jump_has_its_whole_turn(world, anna, hide, game, step):
    jump(world, step)
    made = world.game(anna, hide, **TIMES)
    jump(world, -step)
    assert (actors(anna, made), left(world, anna, made)) == ([], WHOLE)
    world.wait(WHOLE)
    assert actors(anna, made) == ["stand_in"]


@pytest.mark.parametrize("step", [30 * DAY, -HOUR])
@pytest.mark.parametrize("by_mail", [True, False])
def test_a_move_in_a_jump_that_no_sweep_saw_gives_a_whole_turn_and_its_mail(
    world, anna, hide, step, by_mail
):
    game = world.game(anna, hide, **TIMES)
    world.wait(2 * HOUR)
    mover = world.mover(game, anna, hide)
    reply = reply_to(world.mails("turn", mover)[-1], "draw")
    world.now += step
    if by_mail:
        receiving.receive(world.site, reply, world.now)
    else:
        mover.move(game, DRAW)
    jump(world, -step)
    assert (actors(anna, game), left(world, anna, game)) == (["player"], WHOLE)
    world.wait(HOUR)
    assert world.mails("turn", hide if mover is anna else anna)


def test_a_turn_that_was_mailed_with_a_false_deadline_is_mailed_again(world, anna, hide, game):
    jump(world, 30 * DAY)
    anna.move(game, DRAW)
    world.wait(5)
    before = len(world.mails("turn", hide))
    jump(world, -30 * DAY)
    assert len(world.mails("turn", hide)) == before + 1


@pytest.mark.parametrize(("step", "said"), [(HOUR, "ran for 3600 s"), (-HOUR, "back 3600 s")])
def test_the_log_tells_of_a_jump(world, game, caplog, step, said):
    jump(world, step)
    assert said in caplog.text


def test_an_outage_after_a_step_back_is_given_back(world, anna, game):
    jump(world, -HOUR)
    world.wait(60)
    world.now += 30 * 60
    assert world.http.get("/readyz").status_code == 503
    sweep(world)
    assert left(world, anna, game) == 14 * HOUR - 60


def test_a_lease_taken_in_a_jump_ends_soon_after_it(world, anna, game):
    def die(site, job, now):
        raise SystemExit

    jump(world, 30 * DAY)
    job = Job("tick", world.now, game)
    queue.add(world.site, [job], world.now)
    with pytest.raises(SystemExit):
        queue.run(world.site, job.id, {"tick": die}, world.now)
    jump(world, -30 * DAY)
    assert job.id in str(world.dump()["jobs"])
    world.wait(queue.LEASE_SECONDS)
    assert job.id not in str(world.dump()["jobs"])


def test_a_jump_ahead_ends_no_invitation_pause_holiday_or_stage(world, anna, hide, game):
    invited = anna.create(hide)
    world.wait(0)
    for each in (anna, hide):
        each.put(f"/games/{game}/pause", {"active": True})
    marta = world.player("marta")
    away = table_of_two(world, anna, marta, **TIMES)
    marta.patch("/me", {"holiday": {"until": rfc3339(world.now + DAY), "games": "stand_in"}})
    league = league_of(anna, hide)
    world.wait(0)

    def standing():
        views = [anna.view(each) for each in (invited, game, away)]
        return (
            [(each["status"], each["turn"], each["deadline"]) for each in views],
            views[2]["seats"][1]["stand_in"],
            anna.get(league),
            len(world.mails("expiry")),
        )

    before = standing()
    jump(world, 31 * DAY)
    world.wait(120)
    jump(world, -31 * DAY - 120)
    # Only the running turn has used the two minutes.
    before[0][2] = (*before[0][2][:2], rfc3339(seconds(before[0][2][2]) - 120))
    assert standing() == before


def test_what_began_in_a_jump_ahead_ends_on_time(world, anna, hide, game):
    jump(world, 30 * DAY)
    invited, league = anna.create(hide), league_of(anna, hide)
    jump(world, -30 * DAY)
    assert seconds(anna.get(league)["stage_ends_at"]) == world.now + 3 * DAY
    world.wait(14 * DAY)
    assert (anna.view(invited)["status"], anna.get(league)["status"]) == ("cancelled", "finished")


def league_of(anna, hide):
    game = {"rounds_at_once": None, "routine": False}
    plan = {"name": "Winter", "stages": 1, "stage_days": 3, "game": game}
    members = [{"player": each.name} for each in (anna, hide)]
    path = "/leagues/" + anna.post("/leagues", plan | {"members": members})["id"]
    hide.post(f"{path}/join")
    anna.post(f"{path}/start")
    return path


def test_nothing_is_pruned_until_a_jump_ahead_has_lasted_an_hour(world, anna, game):
    idempotency.claim(world.site.db, ("a key",), world.now + DAY)
    kept = sa.select(IdempotencyKeyRow.key).where(IdempotencyKeyRow.expires_at == world.now + DAY)
    jump(world, 30 * DAY)
    for wait, count in [(0, 1), (HOUR - 1, 1), (2, 0)]:
        world.wait(wait)
        pruning.prune(world.site, world.now)
        assert len(world.rows(kept)) == count
