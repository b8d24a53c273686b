"""The command that scores a table of wordings."""

from click.testing import CliRunner

from tests.benchmarks.wordings import main


def score(tmp_path, *rows):
    table = tmp_path / "table.tsv"
    table.write_text("\n".join(["result\treply", *rows]), encoding="utf-8")
    return CliRunner().invoke(main, [str(table)])


def test_a_table_that_is_read_rightly_passes(tmp_path):
    run = score(tmp_path, "draw\tHi\\ndraw please", "B:quit\tB: I fold", "none\tShould I draw?")
    assert run.exit_code == 0 and "2 of 2 (100.0%)" in run.output


def test_a_miss_an_offer_and_a_wrong_move_are_each_counted(tmp_path):
    run = score(tmp_path, "draw\thello", "draw\tdarw", "draw\tquit", "none\t4", "quit\tquit")
    assert run.exit_code == 1
    assert run.output.splitlines()[-3:] == [
        "Clear wordings played: 1 of 4 (25.0%)",
        "Clear wordings offered instead: 1",
        "Wrong moves: 2 in 5 wordings",
    ]


def test_a_row_with_no_tab_is_named(tmp_path):
    assert "Line 2 has no tab" in score(tmp_path, "draw please").output
