"""How long a game takes, for whoever is choosing which kind to make. See docs/pace.md."""

# Median days, rounded, when everyone looks in once a day. The `pace` benchmark prints them beside
# what it measures.
_MATCH_DAYS = {2: 4, 3: 6, 4: 9, 5: 11, 6: 12}
_CLASSIC_DAYS = 100


def days(people: int, match: bool) -> int:
    """A match is of five rounds with routine and no answers ahead.

    A classic game is played turn by turn.
    """
    return _MATCH_DAYS[people] if match else _CLASSIC_DAYS
