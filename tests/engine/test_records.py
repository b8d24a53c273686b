import copy
import json
from contextlib import suppress
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lamapost_engine import BadRecord, replay

STORED = Path(__file__).with_name("record_format_1.json")
RECORD = json.loads(STORED.read_text())
GONE = object()


def changed(path, value):
    record = copy.deepcopy(RECORD)
    holder = reduce(getitem, path[:-1], record)
    if value is GONE:
        del holder[path[-1]]
    else:
        holder[path[-1]] = value
    return record


def test_a_stored_record_of_format_1_still_replays():
    assert list(replay(RECORD)[-1].points) == RECORD["rounds"][-1]["points"]


def test_a_game_played_elsewhere_needs_no_fairness_and_no_by():
    record = changed(["fairness"], GONE)
    for action in (action for each in record["rounds"] for action in each["actions"]):
        del action["by"]
    assert replay(record)[-1].points == replay(RECORD)[-1].points


FIRST, ACTIONS = RECORD["rounds"][0], ["rounds", 0, "actions"]


@pytest.mark.parametrize(
    ("path", "value", "fault"),
    [
        (["format"], 2, "format 1 only"),
        (["format"], True, "format must be a whole number"),
        (["rules"], "party", "'classic' and 'one_round' only"),
        (["ends_at"], 9, "ends_at must be a whole number from 10 to 100"),
        (["ends_at"], None, "ends_at must be"),
        (["ends_at"], 10, "the game was already over"),
        (["ends_at"], 100, "stops before anyone has 100"),
        (["seats"], RECORD["seats"] * 3, "one entry a seat"),
        (["seats", 1, "name"], GONE, "seat 1: name is missing"),
        (["first_seat"], 9, "not one of the seats"),
        (["first_seat"], (RECORD["first_seat"] + 1) % 3, "first_seat should be"),
        (["fairness", "secret"], "00" * 32, "does not match the commitment"),
        (["fairness", "secret"], "xyz", "not hexadecimal"),
        (["rounds", 0, "deck"], FIRST["deck"][::-1], "round 1: the deck is not the one"),
        (["rounds", 0, "deck", 0], GONE, "round 1: the deck must hold 56"),
        (["rounds", 0, "points"], [0, 0, 0], "round 1: points should be"),
        ([*ACTIONS, 0, "seat"], 7, "round 1, action 1: it was seat"),
        ([*ACTIONS, 0, "type"], "pass", "round 1, action 1: an action is"),
        ([*ACTIONS, 0, "by"], "ghost", "by must be one of"),
        ([*ACTIONS, -1], GONE, "round 1: the actions stop before"),
        (ACTIONS, FIRST["actions"] * 2, "the round was already over"),
        (["rounds", -1], GONE, "stops before anyone has 40"),
        (["winners"], [], "winners should be"),
        (["winners"], GONE, "winners is missing"),
    ],
)
def test_a_damaged_record_is_refused_at_its_first_fault(path, value, fault):
    with pytest.raises(BadRecord, match=fault):
        replay(changed(path, value))


def paths(node, path=()):
    inner = (
        node.items()
        if isinstance(node, dict)
        else enumerate(node[:2])
        if isinstance(node, list)
        else ()
    )
    for key, each in inner:
        yield (*path, key)
        yield from paths(each, (*path, key))


junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=4,
)


@given(st.sampled_from(list(paths(RECORD))), junk)
def test_junk_anywhere_is_refused_or_leaves_the_result_alone(path, value):
    with suppress(BadRecord):
        assert replay(changed(path, value))[-1].points == tuple(RECORD["rounds"][-1]["points"])
