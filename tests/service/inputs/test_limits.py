"""Input that is too large is refused before the costly part of reading it."""

from importlib import import_module
from pkgutil import iter_modules
from random import Random

import pytest
from marshmallow import Schema, ValidationError, fields

from lamapost_service import inputs
from lamapost_service.inputs.fields import Address, ByCard, Many, Name, Zone
from lamapost_service.inputs.leagues import NewMembers
from lamapost_service.inputs.play import OrdersInput
from lamapost_service.inputs.sheets.address_lists import read_list
from lamapost_workers.http.incoming_request import IncomingRequest, Unreadable
from tests.fuzz.cases import random_case
from tests.fuzz.targets import targets


def test_every_list_in_every_schema_is_of_a_kind_that_is_counted_first():
    modules = [import_module(f"{inputs.__name__}.{m.name}") for m in iter_modules(inputs.__path__)]
    classes = {each for module in modules for each in vars(module).values() if callable(each)}
    schemas = [each for each in classes if isinstance(each, type) and issubclass(each, Schema)]
    every = [field for schema in schemas for field in schema().fields.values()]
    kinds = {type(field) for field in every if isinstance(field, fields.List | fields.Mapping)}
    assert kinds == {Many, ByCard}


def test_a_long_list_has_one_fault_whatever_its_items():
    assert NewMembers().validate({"members": [{}] * 501}) == {
        "members": ["A league has at most 500 members."]
    }
    assert OrdersInput().validate({"on": dict.fromkeys(map(str, range(99)))}) == {
        "on": ["Give at most one for each card."]
    }


def test_a_report_names_only_the_first_faults(anna):
    body = {"name": "Winter", "members": [{}] * 500, **dict.fromkeys(map(str, range(3000)))}
    errors = anna.post("/leagues", body, 422)["errors"]
    assert len(errors) == 20 and len(errors["members"]) == 50


@pytest.mark.parametrize(
    ("kind", "cause"), [(Name, "1 to 32"), (Address, "not a mail address"), (Zone, "not a time")]
)
def test_a_long_text_is_refused_before_it_is_tidied(kind, cause, monkeypatch):
    monkeypatch.setattr(kind, "tidy", None)
    with pytest.raises(ValidationError, match=cause):
        kind().deserialize("a" + "\u0301\u0316" * 1000)


def test_a_head_of_many_long_lines_is_refused():
    line = b"Accept-Language: " + b"en," * 2000 + b"\r\n"
    IncomingRequest().add(b"GET / HTTP/1.1\r\nHost: a\r\n" + line * 5 + b"\r\n")
    with pytest.raises(Unreadable) as refused:
        IncomingRequest().add(b"GET / HTTP/1.1\r\nHost: a\r\n" + line * 6 + b"\r\n")
    assert refused.value.answer.startswith(b"HTTP/1.1 431")


def test_a_list_is_read_no_further_than_is_asked():
    assert read_list("a, b\nc, d", 3) == [("a", ""), ("b", ""), ("c", "")]


def test_nothing_that_is_fuzzed_crashes_on_small_cases():
    with targets() as known:
        for name, target in known.items():
            random = Random(name)
            for _ in range({"workbook": 2, "headers": 20}.get(name, 100)):
                target.read(random_case(target, random).text(random.choice([8, 40, 200])))
