import csv
import random

import pytest

from lamapost_service.leagues.standings import Result, as_csv, named, rank


def ranked(*tables, withdrawn=""):
    return rank({each: each in withdrawn for each in "abcde"}, [Result(*t) for t in tables], True)


def rows(*tables):
    return [(s["rank"], s["player_id"].upper(), s["score"], s["points"]) for s in ranked(*tables)]


def order(standings):
    return "".join(row["player_id"] for row in standings)


def winners(standings):
    return order(row for row in standings if row["winner"])


def test_a_level_opponent_counts_half_and_equal_rows_share_a_rank():
    assert rows(("abcd", [12, 12, 20, 30])) == [
        (1, "A", 0.833, 12),
        (1, "B", 0.833, 12),
        (3, "C", 0.333, 20),
        (4, "D", 0, 30),
        (5, "E", 0, 0),
    ]


def test_equal_scores_go_by_fewest_points_whatever_the_sizes_of_the_tables():
    ranked = rows(("abc", [9, 1, 20]), ("de", [7, 7]), ("abc", [9, 30, 1]), ("de", [7, 8]))
    assert ranked[:4] == [(1, "D", 1.5, 14), (2, "A", 1, 18), (3, "C", 1, 21), (4, "B", 1, 31)]


def test_playing_less_never_wins_a_tie():
    assert (
        order(ranked(("ac", [1, 9]), ("bd", [5, 9]), ("be", [30, 20]), ("ce", [9, 1]))) == "ebacd"
    )
    # B sat at as many tables as A, and played at fewer.
    tables = ("ac", [20, 30]), ("ad", [20, 9]), ("bc", [1, 9]), ("bd", [0, 9], "b")
    assert order(ranked(*tables))[:3] == "dab"


def test_an_absent_member_scores_nothing_and_costs_nobody_anything():
    assert Result("abc", [0, 9, 20], "a").scores == [0, 1, 0.5]
    draw = random.Random(1)
    for _ in range(300):
        players = "abcdef"[: draw.randint(2, 6)]
        points = [draw.randint(0, 4) for _ in players]
        absent = draw.sample(players, draw.randint(0, len(players)))
        scores = Result(players, points, absent).scores, Result(players, points).scores
        for player, score, usual in zip(players, *scores, strict=True):
            assert score == 0 if player in absent else usual <= score <= 1


def test_only_someone_who_played_and_stayed_can_win():
    table = "abc", [1, 2, 3]
    assert order(ranked(table, withdrawn="a")) == "bcdea"
    assert winners(ranked(table, withdrawn="a")) == "b"
    assert (
        winners(ranked(table, withdrawn="abc")) == winners(ranked(table, withdrawn="abcde")) == ""
    )
    assert winners(ranked((*table, "abc"))) == winners(ranked()) == ""


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@a", " =1", "\N{FULLWIDTH EQUALS SIGN}1"])
def test_no_name_is_read_as_a_formula(name):
    text = as_csv(named(rank({"1": False, "2": False}, []), {"1": name, "2": 'a, "b"'}))
    assert [row["name"] for row in csv.DictReader(text.splitlines())] == [f"'{name}", 'a, "b"']
