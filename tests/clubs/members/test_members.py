import pytest

from clubs import queries
from ledger.models import StoredEvent
from tests.clubs.rosters.importing import imported
from tests.factories import AccountFactory, add_members
from tests.web import api, submit, text_of, url


def names(club):
    return [member.person.name for member in queries.members_of(club.id)]


def test_the_administrator_creates_a_club_once_for_two_clicks(db, client_of):
    administrator = client_of(AccountFactory(is_administrator=True))

    pages = [submit(administrator, url("new_club"), key="k", name="合江牌友会") for _ in range(2)]

    assert pages[0].context["club"] == pages[1].context["club"]
    assert pages[0].context["may_appoint"]
    assert len(administrator.get("/").context["clubs"]) == 1


def test_names_are_read_as_people_paste_them(club, owner):
    page = url("import_members", club.id)
    assert f'action="{page}"' in owner.get(url("members", club.id)).content.decode()

    imported(owner, page, text="\ufeff赵甲\r\n\r\n 钱\u3000乙 \t\r\n孙丙、李丁,周戊\n")

    assert names(club) == ["赵甲", "钱乙", "孙丙", "李丁", "周戊"]
    assert "赵" not in str(list(StoredEvent.objects.values()))


@pytest.mark.parametrize(
    ("given", "words"),
    [
        (["赵甲", "长" * 51], "50"),
        (["赵甲", "赵甲"], "twice: 赵甲"),
        ([*map(str, range(2001))], "2000"),
    ],
    ids=["long", "twice", "many"],
)
def test_a_bad_list_adds_nobody(club, owner, given, words):
    response = api(owner, "POST", f"clubs/{club.id}/members/", {"names": given})

    assert (response.status_code, names(club)) == (400, [])
    assert words in response.json()["message"]


def test_namesakes_stay_apart(club, owner):
    imported(owner, url("import_members", club.id), text="张伟\n张伟")

    people = [member.person_id for member in queries.members_of(club.id)]
    assert queries.names_of(people) == ["张伟(1)", "张伟(2)"]


def test_a_form_sent_again_with_another_name_is_kept_for_another_try(club, owner):
    submit(owner, url("new_member", club.id), key="k", name="赵甲")

    response = submit(owner, url("new_member", club.id), key="k", name="钱乙")
    assert response.status_code == 409
    submit(owner, url("new_member", club.id), **response.context["form"].data.dict())

    assert names(club) == ["赵甲", "钱乙"]


def test_a_name_stays_text(club, owner):
    response = imported(owner, url("import_members", club.id), text="<script>alert(1)</script>")

    assert "&lt;script&gt;alert(1)" in response.content.decode()


def test_correcting_a_name_and_leaving(club, owner):
    first, second = add_members(club, 2)

    submit(owner, url("member", club.id, first), name="赵甲")
    submit(owner, url("remove_member", club.id, second))

    assert names(club) == ["赵甲"]
    assert "新名字" in text_of(submit(owner, url("rename_club", club.id), name="新名字"))
