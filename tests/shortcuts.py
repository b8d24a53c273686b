"""Work that every World would repeat, done once or cheaply. Real processes take no shortcut."""

import mailbox

import sqlalchemy as sa
from argon2 import PasswordHasher
from werkzeug.routing import Rule

from lamapost_service.accounts import passwords

SHIPPED_HASHER = passwords._HASHER


def hash_passwords_cheaply(patch):
    patch.setattr(passwords, "_HASHER", PasswordHasher(time_cost=1, memory_cost=8, parallelism=1))


def compile_url_builders_once(patch):
    """Werkzeug compiles two functions for each route, which is most of making an application."""
    compile_builder, builders = Rule._compile_builder, {}

    def once(rule, append_unknown):
        key = (rule.rule, repr(rule.defaults), append_unknown)
        if key not in builders:
            builders[key] = compile_builder(rule, append_unknown)
        return builders[key]

    patch.setattr(Rule, "_compile_builder", once)


def skip_syncing_mail(patch):
    """Nothing here is killed, and the Maildir waits for the disk with every mail."""
    patch.setattr(mailbox, "_sync_flush", lambda file: file.flush())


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
