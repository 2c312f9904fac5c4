import pytest

from tests.web import submit, text_of, url


@pytest.mark.parametrize(
    ("language", "words"),
    [("zh-CN", "登录"), ("zh-HK", "登录"), ("en-GB", "Sign in"), ("fr", "登录")],
)
def test_the_language_follows_the_browser(client_of, language, words):
    assert words in text_of(client_of(language=language).get("/"))


def test_the_switch_overrides_the_browser_and_stays_on_the_page(stranger):
    page = submit(stranger, url("set_language"), language="zh-hans", next=url("sign_in"))

    assert "用户名" in text_of(page)


def test_errors_wear_the_products_look_and_the_api_gets_json(client_of):
    client = client_of(language="zh")
    page, route = client.get("/nowhere/"), client.get("/api/v1/nowhere/")

    assert (page.status_code, "没有找到这个页面" in text_of(page)) == (404, True)
    assert (route.status_code, route.json()["code"]) == (404, "not_found")


def test_nothing_may_load_from_another_host(stranger):
    assert "default-src 'self'" in stranger.get("/")["Content-Security-Policy"]
