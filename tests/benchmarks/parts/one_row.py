"""A Flask route that only inserts one row, on lamapost's own server and database settings."""

import sys

import sqlalchemy as sa
from flask import Flask, request

from lamapost_workers.http import server
from lamapost_workers.process import startup

ROWS = sa.Table(
    "one_row",
    sa.MetaData(),
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("body", sa.Text),
)


def main(port):
    _, site = startup.load()
    ROWS.create(site.db.engine)
    app, insert = Flask(__name__), ROWS.insert()

    @app.get("/healthz")
    def ready():
        return {}

    @app.post("/api/v1/games/<game>/actions")
    def add(game):
        with site.db.write() as connection:
            connection.execute(insert, {"body": request.get_data(as_text=True)})
        return {}

    server.serve(app, site, server.listen("127.0.0.1", port), lambda: None)


if __name__ == "__main__":
    main(int(sys.argv[-1]))
