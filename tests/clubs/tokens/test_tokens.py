import pytest
from django.utils import timezone

from clubs.access.permissions import actor_of
from clubs.accounts import roles
from clubs.tokens import commands
from clubs.tokens.models import Token
from frame.refusals import Refused
from tests.factories import appoint, system
from tests.web import api, submit, text_of, url

POINTS = {"event": {"type": "result", "deltas": [3, -1, -1, -1]}}


@pytest.fixture
def program(stranger):
    def send(secret, method, path, body=None):
        return api(stranger, method, path, body, authorization=f"Bearer {secret}")

    return send


def secret_for(account, scope):
    return commands.issue_token(actor_of(account), "a program", scope)[1]


def test_a_token_is_shown_once_stored_hashed_and_revoked_on_its_page(club, owner, program):
    secret = submit(owner, url("tokens"), name="记分牌", scope="read", days=30).context["secret"]

    assert program(secret, "GET", "me/").json()["username"] == club.owner.username
    page = owner.get(url("tokens"))
    assert "记分牌 Read only" in text_of(page)
    assert "Last used" in text_of(page)
    assert secret not in page.content.decode() + str(list(Token.objects.values()))

    assert "is revoked" in text_of(submit(owner, url("revoke_token", Token.objects.get().id)))
    assert program(secret, "GET", "me/").json()["code"] == "bad_token"


def test_the_api_makes_lists_and_revokes_tokens(owner, program):
    made = api(owner, "POST", "tokens/", {"name": "board", "scope": "all"}).json()
    secret = made.pop("secret")

    assert api(owner, "GET", "tokens/").json() == [made]
    assert api(owner, "DELETE", f"tokens/{made['id']}/").status_code == 204
    assert program(secret, "GET", "me/").status_code == 403


@pytest.mark.parametrize(
    ("scope", "statuses"),
    [
        ("read", [200, 403, 403, 403]),
        ("record", [200, 201, 403, 403]),
        ("all", [200, 201, 201, 403]),
    ],
)
def test_each_scope_allows_only_its_own(club, match, program, scope, statuses):
    secret = secret_for(club.owner, scope)

    answers = [
        program(secret, "GET", f"matches/{match.stream}/"),
        program(secret, "POST", f"matches/{match.stream}/moves/", POINTS),
        program(secret, "POST", f"clubs/{club.id}/members/", {"names": ["张三"]}),
        program(secret, "POST", "tokens/", {"name": "another", "scope": "all"}),
    ]

    assert [answer.status_code for answer in answers] == statuses


def test_a_narrow_token_reads_no_other_key(club, program):
    answer = program(secret_for(club.owner, "read"), "GET", f"clubs/{club.id}/invitations/")

    assert answer.json()["code"] == "out_of_scope"


def test_a_token_is_worth_no_more_than_its_account(club, match, program):
    account = appoint(club, "referee")
    secret = secret_for(account, "all")

    roles.revoke_role(system(), club.id, account.id)

    assert program(secret, "POST", f"matches/{match.stream}/moves/", POINTS).status_code == 403


def test_a_token_expires_and_opens_no_page(club, stranger, program):
    secret = secret_for(club.owner, "all")
    page = stranger.get(url("tokens"), headers={"authorization": f"Bearer {secret}"})
    assert page.status_code == 302

    Token.objects.update(expires=timezone.now())

    assert program(secret, "GET", "me/").json()["code"] == "bad_token"


@pytest.mark.parametrize("secret", ["", "\0", "é" * 9, "paiju_" + "0" * 48])
def test_a_wrong_token_is_refused_even_where_a_stranger_may_read(db, program, secret):
    assert program(secret, "GET", "games/").json()["code"] == "bad_token"


def test_nobody_sees_or_revokes_anothers_token(club, outsider):
    secret_for(club.owner, "all")

    assert api(outsider, "GET", "tokens/").json() == []
    assert submit(outsider, url("revoke_token", Token.objects.get().id)).status_code == 404


def test_one_token_too_many_is_refused_and_what_was_typed_is_kept(club, owner):
    for _ in range(commands.MOST_TOKENS):
        secret_for(club.owner, "read")

    response = submit(owner, url("tokens"), name="记分牌", scope="read", days=30)

    assert (response.status_code, "Revoke one first" in text_of(response)) == (400, True)
    assert 'value="记分牌"' in response.content.decode()


@pytest.mark.parametrize(("scope", "days"), [("everything", 1), ("read", 0), ("read", 3651)])
def test_the_command_itself_holds_a_tokens_limits(db, scope, days):
    with pytest.raises(Refused, match="from 1 to 3650 days"):
        commands.issue_token("system", "screen", scope, days)
