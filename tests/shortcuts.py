"""Work that every World would repeat, done once or cheaply. Real processes take no shortcut."""

import os
import random
from contextlib import contextmanager
from email.headerregistry import HeaderRegistry
from functools import lru_cache
from types import SimpleNamespace
from unittest import mock

import sqlalchemy as sa
from argon2 import PasswordHasher
from werkzeug.routing import Rule

from lamapost_service.accounts import passwords
from lamapost_service.lobby import new_games
from lamapost_service.store import copies, migrations
from lamapost_service.web import forms

SHIPPED_HASHER = passwords._HASHER


def hash_passwords_cheaply(patch):
    patch.setattr(passwords, "_HASHER", PasswordHasher(time_cost=1, memory_cost=8, parallelism=1))


def compile_routes_once(patch):
    """Werkzeug parses each route and compiles two functions, which is most of making an app."""
    compile_rule, known = Rule.compile, {}

    def once(rule):
        key = (rule.rule, repr(rule.defaults), rule.merge_slashes)
        if (first := known.get(key)) is None:
            compile_rule(known.setdefault(key, rule))
            return
        rule._parts, rule._trace, rule._converters = first._parts, first._trace, first._converters
        rule._build, rule._build_unknown = first._build, first._build_unknown
        rule.arguments = first.arguments

    patch.setattr(Rule, "compile", once)


def migrate_empty_databases_once(patch):
    """On SQLite, later ones get the first one's dump. A database with tables is really upgraded."""
    upgrade, dumps = migrations.upgrade, {}

    def once(connection, to):
        if connection.dialect.name != "sqlite" or _schema(connection):
            upgrade(connection, to)
        elif to in dumps:
            for statement in dumps[to]:
                connection.exec_driver_sql(statement)
        else:
            upgrade(connection, to)
            dump = connection.connection.dbapi_connection.iterdump()
            dumps[to] = [each for each in dump if not each.startswith(("BEGIN", "COMMIT"))]

    patch.setattr(migrations, "upgrade", once)


def reflect_each_schema_once(patch):
    reflect, known = copies._reflect, {}

    def once(connection):
        if connection.dialect.name != "sqlite":
            return reflect(connection)
        if (schema := _schema(connection)) not in known:
            known[schema] = reflect(connection)
        return known[schema]

    patch.setattr(copies, "_reflect", once)


def _schema(connection):
    return frozenset(connection.exec_driver_sql("SELECT sql FROM sqlite_master").scalars())


def skip_syncing_files(patch):
    """Nothing here is killed, and each mail and each site's key would wait for the disk."""
    patch.setattr(os, "fsync", lambda _descriptor: None)


def parse_mail_headers_once(patch):
    """The standard library makes a class and parses the text at every look at a header."""
    parse = HeaderRegistry.__call__
    remembered = lru_cache(maxsize=512)(parse)

    def once(registry, name, value):
        return (remembered if type(value) is str else parse)(registry, name, value)

    patch.setattr(HeaderRegistry, "__getitem__", lru_cache(HeaderRegistry.__getitem__))
    patch.setattr(HeaderRegistry, "__call__", once)


def compile_statements_once(patch):
    statements, make_engine = _Statements(), sa.engine_from_config

    def sharing(*arguments, **options):
        engine = make_engine(*arguments, **options)
        engine.update_execution_options(compiled_cache=statements)
        return engine

    patch.setattr(sa, "engine_from_config", sharing)


class _Statements(dict):
    """SQLAlchemy's keys begin with the dialect object, of which each engine has its own."""

    def get(self, key):
        return super().get((key[0].name, *key[1:]))

    def __setitem__(self, key, compiled):
        super().__setitem__((key[0].name, *key[1:]), compiled)


@contextmanager
def seeded_deals(seed):
    rng = random.Random(seed)
    seeded = SimpleNamespace(token_hex=lambda size: rng.randbytes(size).hex())
    seeded.token_urlsafe = seeded.token_hex
    with mock.patch.multiple(new_games, secrets=seeded), mock.patch.multiple(forms, secrets=seeded):
        yield
