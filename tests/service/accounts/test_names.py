import pytest
import sqlalchemy as sa

from lamapost_service.accounts import addresses, names, profiles
from lamapost_service.errors import ServiceError
from lamapost_service.i18n.languages import LOCALES
from lamapost_service.moderation import operator_actions
from lamapost_service.notifications import narration
from lamapost_service.store import people
from lamapost_service.store.models import PlayerRow
from tests.clients import PASSWORD
from tests.service.incoming_mail.post import answer, text
from tests.service.inputs.saving import everyone

LOOK_ALIKE = {
    "anna": ["anna\ufe0f", "an\u034fna", "anna\u3164", "аnnа", "ΑΝΝΑ", "anna\u2800", "𝐚nn𝐚"],
    "hide": ["hide\u180b", "hi\u17b4de", "hi\u3164de", "hide\U000e0080"],
    "Marçal": ["Marc\u0327al", "Marҫal"],
    "ivan": ["Ivan\ufe0f", "Іvan"],
    "Isabel": ["lsabel", "Isabe1", "іsabel"],
    "Núria Puig": ["Nu\u0301ria Рuig", "Núria\u3164 Puig"],
    "カナ": ["力ナ", "ｶﾅ"],
}
BLANK = ["\u3164", "\u2800", "\uffa0 \u115f", "\ufe0f", "\u0301", "\U0001d159"]
OURS = ["Steady bot", "ЕASY  BOT 2", "expert_bot1", "BOT MITJA", "中級ボッ卜", "Former player 1234"]
REAL = """Núria Nuria Mercè Merce Gal·la Gala Aida Alda Àlex Marçal Lluís Lluïsa Iu Pol Pau Nil Ona
Marc Març Erna Ema Laia Iria Lira Botet 力 カ 一 二 ニノ 二宮 二ノ宮 八重 ハエ 夕子
工藤 山口 卜部 ハナ はな 花 バナ
ゆうこ ゆうご しょう しよう 斉藤 斎藤 齋藤 高橋 髙橋
山崎 山﨑 佐々木 土屋 士屋 未子 末子 𠮷田 吉田 ルーシー 🦙"""


def sign_up(world, name, status):
    return world.anyone.post("/players", {"name": name, "password": PASSWORD}, status)


def test_a_name_that_looks_like_a_taken_one_is_refused(world):
    for taken, twins in LOOK_ALIKE.items():
        world.player(taken)
        assert [twin for twin in twins if names.is_free(world.site, twin)] == []
    assert sign_up(world, "аnnа", 409)["code"] == "name_taken"


def test_blank_names_and_our_own_are_refused(world):
    for name in BLANK:
        sign_up(world, name, 422)
    for name in OURS:
        assert "pass for" in sign_up(world, name, 409)["detail"]


@pytest.mark.parametrize("locale", LOCALES)
def test_every_name_that_a_table_gives_is_reserved(locale):
    made = [*narration.BOT_NAMES.items(), (None, "Former player ab12")]
    for level, name in made:
        seat = {"name": name, "level": level, "declined": False}
        assert names.objection(narration.seat_name(locale, seat))


def test_real_names_pass_and_stay_apart(world):
    wanted = [*REAL.split(), "Jordi d'Ó i Vilà", "山田　太郎", "ジョン・スミス", "Easy botanist"]
    for number, name in enumerate(wanted):
        made = profiles.make_guest(world.site, f"{number}@example.org", name, "en", "UTC", 1)
        assert people.get(world.site.db, made).name == name


@pytest.mark.parametrize("name", ["аnnа", "\u3164", "Bot expert"])
def test_no_way_of_renaming_takes_such_a_name(world, anna, hide, name):
    hide.patch("/me", {"name": name}, 422 if name in BLANK else 409)
    with pytest.raises(ServiceError):
        operator_actions.rename(world.site, "hide", name, world.now)
    world.game(hide, "easy")
    (said,) = answer(world, world.mails("turn", hide)[-1], f"rename {name}")
    assert "name" in text(said) and hide.get("/me")["name"] == "hide"


def test_a_guest_cannot_be_invited_under_such_a_name(world, anna):
    guest = {"email": "guest@example.org", "name": "Easy bot"}
    anna.post("/games", {"opponents": [guest]}, 422)
    assert [each.name for each in everyone("Easy bot <guest@example.org>")] == [""]


@pytest.mark.parametrize(("name", "given"), [("аnnа", "аnnа "), ("Former player", "Llama ")])
def test_a_guest_who_was_invited_under_such_a_name_gets_another(world, anna, name, given):
    profiles.make_guest(world.site, "guest@example.org", name, "en", "UTC", world.now)
    guest = people.get(world.site.db, addresses.owner(world.site, "guest@example.org"))
    assert guest.name[:-5] == given


def test_a_name_is_freed_by_a_rename_or_a_deletion(world, anna, hide):
    anna.patch("/me", {"name": "Аnna"})
    anna.patch("/me", {"name": "Aina"})
    hide.post("/me/deletion", {"password": PASSWORD})
    sign_up(world, "аnnа", 201)
    sign_up(world, "hіde", 201)


@pytest.mark.parametrize("stored", ["аnnа", "Steady bot", "\u3164"])
def test_a_stored_name_stays_and_works(world, anna, hide, stored):
    old = {"name": stored, "name_key": people.name_key(stored), "name_skeleton": None}
    world.site.db.execute(sa.update(PlayerRow).filter_by(id=hide.id).values(old))
    assert hide.patch("/me", {"name": stored, "locale": "ja"})["name"] == stored
    world.anyone.post("/tokens", {"login": stored, "password": PASSWORD}, 201)
    invited = anna.post("/games", {"opponents": [{"player": stored}]}, 201)
    assert invited["seats"][1]["player_id"] == hide.id
