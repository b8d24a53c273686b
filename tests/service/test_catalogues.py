import re

import pytest

from tests import catalogues

each_language = pytest.mark.parametrize("locale", catalogues.TRANSLATED)


def entries(locale):
    return [entry for entry in catalogues.read(locale) if entry.id]


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text):
    return set(re.findall(r"%(?:\(\w+\)[.\d]*[a-z])?", text))


def test_a_catalogue_holds_the_messages_of_the_source_and_no_others():
    wanted = set(catalogues.messages())
    for locale in catalogues.TRANSLATED:
        assert {entry.id for entry in entries(locale)} == wanted, "run make catalogues"


@each_language
def test_every_message_is_translated_with_its_placeholders(locale):
    for entry in entries(locale):
        assert all(forms(entry.string)) and not entry.fuzzy, entry.id
        for text in forms(entry.string):
            assert placeholders(text) == placeholders(forms(entry.id)[0]), entry.id


def test_no_sentence_is_the_same_in_catalan_and_japanese():
    catalan = catalogues.read("ca")
    for entry in entries("ja"):
        text = forms(entry.string)[0]
        if re.search("[a-z]{2} [a-z]{2}", text):
            assert text != forms(catalan[entry.id].string)[0], entry.id
