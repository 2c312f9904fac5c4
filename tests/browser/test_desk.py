"""The referee's desk on a phone, while a table plays on."""

import pytest
from playwright.sync_api import expect

from ledger.store import new_key
from tests.browser.accessibility import assert_accessible
from tests.browser.steps import follow, press, sign_up
from tests.gameplay.desk.scenes import MISSED_PENG, POINTS

NAMES = ["赵甲", "钱乙", "孙丙", "李丁"]


@pytest.fixture
def site(installation):
    with installation.serve() as served:
        yield served


def poster(page, site):
    def post(path, **body):
        token = next(c["value"] for c in page.context.cookies() if "csrf" in c["name"])
        answer = page.request.post(
            f"{site.url}/api/v1/{path}",
            data=body or "{}",
            headers={
                "X-CSRFToken": token,
                "Content-Type": "application/json",
                "Idempotency-Key": new_key(),
            },
        )
        assert answer.ok, answer.text()
        return answer.json()

    return post


def test_a_referee_works_through_the_queue(site, open_page, screenshot):
    def check(name):
        assert_accessible(page)
        screenshot(page, f"desk-{name}")

    page = open_page(phone=True)
    sign_up(page, site.link, "裁判长")
    post = poster(page, site)
    club = f"clubs/{post('clubs/', name='牌友会')['id']}/"
    people = post(f"{club}members/", names=NAMES)["people"]
    match = f"matches/{post(f'{club}tables/', game='daer', people=people, hands=1)['id']}/"
    page.goto(f"{site.url}/{club}tables/desk/")
    expect(page.locator("#queue")).to_contain_text("暂无待办")

    for event in MISSED_PENG:
        post(f"{match}moves/", event=event)
    remark = page.locator("#queue li", has_text="钱乙 · 漏碰").get_by_label("备注")
    remark.fill("正在")
    post(f"{match}call/")
    expect(page.locator("#queue")).to_contain_text("起等候裁判")
    page.keyboard.type("喝茶")
    expect(remark).to_have_value("正在喝茶")
    assert page.title().startswith("(2)")
    check("queue")

    post(f"{match}call/answer/")
    post(f"{match}undo/")
    expect(page.locator("#queue li", has_text="钱乙 · 漏碰")).to_contain_text("刚才已被处理")
    expect(remark).to_have_value("正在喝茶")
    for event in (MISSED_PENG[-1], POINTS):
        post(f"{match}moves/", event=event)
    expect(page.locator("#queue")).to_contain_text("待确认")
    press(page, "不予判罚")

    page.get_by_text("此前的犯规").click()
    follow(page, "撤回不予判罚")
    press(page, "撤回不予判罚")
    remark.fill("经提醒仍未碰")
    remark.press("Enter")
    press(page, "判罚")
    expect(page.get_by_label("备注")).to_have_value("经提醒仍未碰")
    check("foul")
    press(page, "判罚第 1 盘的犯规")
    expect(page.locator(".scores b")).to_have_text(["+4", "−9", "+1", "+4"])
    press(page, "确认成绩")
    expect(page.locator("#queue")).to_contain_text("暂无待办")

    page.goto(f"{site.url}/{match}")
    follow(page, "第 1 盘")
    check("hand")
    follow(page, "登记申诉")
    page.get_by_label("申诉人").select_option(label="钱乙")
    page.get_by_label("申诉内容").fill("我喊了碰，记分员没有听见。")
    press(page, "登记对第 1 盘的申诉")
    check("sheet")
    follow(page, "裁决申诉")
    check("appeal")
    follow(page, "返回")
    follow(page, "更正坐错的座位")
    check("seats")
    page.goto(f"{site.url}/{match}history/")
    expect(page.locator(".history")).to_contain_text("正在喝茶")
    check("history")
