"""For a migration that goes through every game: in bounded memory, and showing how far it is."""

import logging
from collections.abc import Iterator

import sqlalchemy as sa
from alembic import op

log = logging.getLogger(__name__)

_SIZE, _REPORT_EVERY = 250, 10_000


def of_games(task: str, where: str = "TRUE") -> Iterator[list[sa.RowMapping]]:
    """The rows of `games` by id. The caller may change a batch, but not whether `where` holds."""
    connection, after, done = op.get_bind(), "", 0
    total = connection.scalar(sa.text(f"SELECT count(*) FROM games WHERE {where}"))
    query = sa.text(f"SELECT * FROM games WHERE {where} AND id > :after ORDER BY id LIMIT {_SIZE}")
    while batch := list(connection.execute(query, {"after": after}).mappings()):
        if done % _REPORT_EVERY == 0:
            log.info("%s: %d of %d", task, done, total)
        yield batch
        after, done = batch[-1]["id"], done + len(batch)
    if done:
        log.info("%s: %d of %d", task, done, total)
