"""Searching as people type, and pressing twice."""

from lamapost_service.moderation import inbox, roster


def test_a_name_is_found_without_its_accents_and_in_any_order(world, anna):
    anna.patch("/me", {"name": "Güell, Àngels"})
    for text, count in {"angels guell": 1, "GÜELL": 1, "angels puig": 0, ".*": 0, "[(": 0}.items():
        assert len(roster.search(world.site, world.now, text)["items"]) == count, text


def test_a_report_that_is_sent_twice_arrives_once(world, anna, hide, rosa):
    first, again = (anna.post("/reports", {"text": "Help"}, 201) for _ in range(2))
    hide.post("/reports", {"text": "Help"}, 201)
    assert first == again
    assert len(inbox.listing(world.site)["items"]) == len(world.mails("report")) == 2
