from lamapost_service.jobs import notices
from lamapost_service.jobs.notices import Notice


def test_a_notice_is_sent_once_and_its_outcome_is_found_by_subject(world):
    anna, pau = world.player("anna", mail=True), world.player("pau")
    for player in (anna, anna, pau):
        data = {"kind": "webhook_off", "host": "example.org"}
        notice = Notice(data, player.id, subject=player.id, key=player.id)
        notices.store(world.site, notice, world.now)
    assert notices.outcomes(world.site, [anna.id, "none"]) == {anna.id: ("pending", None)}
    assert len(world.mails("webhook_off")) == 1
    found = notices.outcomes(world.site, [anna.id, pau.id])
    assert (found[anna.id].status, found[pau.id].status) == ("delivered", "dropped")
