import io
import re
import shutil
import subprocess
from textwrap import wrap

import docx
import pytest
from docx.oxml.ns import qn
from pypdf import PdfReader

from gameplay.appeals import commands as appeals
from gameplay.desk.fouls import penalise_foul
from gameplay.matches.commands import confirm_match
from gameplay.models import FoulKey
from tests.factories import TournamentFactory, accepted, draw, record, system
from tests.gameplay.desk.scenes import MISSED_PENG, SPOT, hand_of
from tests.gameplay.hand_search.libraries import points
from tests.services import missing
from tests.tournaments.public.festivals import BORN, PHONE, TITLE, festival, play_to_the_end
from tests.web import api, url
from tournaments.entries import commands as entries
from tournaments.entries import penalties, withdrawals
from tournaments.paperwork.chosen_awards import give_award

ODD_NAME = "<w:br/>&{PAGE}"


def opened(response):
    assert response.status_code == 200
    return docx.Document(io.BytesIO(response.getvalue()))


def text_in(document):
    rows = (row for table in document.tables for row in table.rows)
    lines = [" ".join(cell.text for cell in row.cells) for row in rows]
    return "\n".join([*(each.text for each in document.paragraphs), *lines])


@pytest.fixture
def finished(club):
    tournament = festival(club)
    entries.enter_guests(system(), tournament.stream, [("未到场", "菊桥镇")])
    withdrawals.withdraw_player(system(), tournament.stream, 9)
    play_to_the_end(tournament)
    give_award(system(), tournament.stream, "道德风尚奖", [8], others=[ODD_NAME, "甲\uffff"])
    tournament.refresh_from_db()
    return tournament


def in_chinese(client, tournament):
    address = url("closing_report", tournament.stream)
    return client.get(address, headers={"accept-language": "zh-hans"})


def test_it_has_the_figures_in_the_styles_of_an_official_document(owner, finished):
    document = opened(in_chinese(owner, finished))
    text, code = text_in(document), "\n".join(wrap(finished.fingerprint, 32))
    for told in (
        "共有2个单位、8名选手参赛。其中男选手4人，女选手4人。",
        "共进行3轮、5局",
        "以上 8 100.0%",
        "1 赵文 梅山镇",
        f"王玉珍（兰溪镇）、{ODD_NAME}、甲。",
        "未收到申诉",
        code,
    ):
        assert told in text
    assert not re.search(f"{PHONE}|{BORN}", text.replace(code, ""))

    styled = {each.text.replace("\n", ""): each.style for each in document.paragraphs}
    styles = [styled[each] for each in (TITLE + "赛事总结", "一、基本情况", "一等奖")]
    assert [(s.name, s.element.rPr.rFonts.get(qn("w:eastAsia"))) for s in styles] == [
        ("Title", "宋体"),
        ("Heading 1", "黑体"),
        ("Heading 2", "楷体"),
    ]


def test_it_counts_hands_fouls_and_appeals_and_says_when_it_is_a_draft(club, owner):
    tournament = TournamentFactory(club=club, players=8)
    first, second = draw(tournament)
    hand = hand_of(first, *MISSED_PENG)
    penalise_foul(system(), first.stream, hand, FoulKey(*SPOT))
    won = hand_of(second, points(-9, 27, -9, -9, winner=1))
    record(second, points(3, -1, -1, -1, winner=0))
    number = appeals.file_appeal(system(), second.stream, won, 0, "不服")["appeal"]
    appeals.rule_on_appeal(system(), second.stream, number, False, "无误")
    confirm_match(system(), second.stream)
    accepted(penalties.penalise, tournament.stream, 1, "lateness", 1, "堵车", minutes=5)

    text = text_in(
        opened(api(owner, "GET", f"tournaments/{tournament.stream}/closing-report.docx"))
    )

    assert "This is a draft" in text
    assert re.findall(r"Round 1, table 2, hand (\d) \S+ — (\d+)", text) == [("1", "27"), ("2", "3")]
    assert "Fouls penalised: 1 (" in text
    assert "Other penalties: 1 (Lateness × 1)." in text
    assert "Appeals: 1. Upheld: 0. Rejected: 1." in text
    assert not re.search("不服|无误|堵车", text)


def test_an_empty_tournament_has_one_too_and_only_for_organizers(club, owner, referee):
    address = url("closing_report", TournamentFactory(club=club, players=0).stream)
    assert "Players: 0." in text_in(opened(owner.get(address)))
    assert referee.get(address).status_code == 403


@pytest.mark.slow
def test_libreoffice_opens_it(owner, finished, tmp_path):
    writer = shutil.which("lowriter") or missing("LibreOffice", "apt install libreoffice-writer")
    (tmp_path / "report.docx").write_bytes(in_chinese(owner, finished).getvalue())
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = [writer, profile, "--headless", "--convert-to", "pdf", "report.docx"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, timeout=180)

    sheets = PdfReader(tmp_path / "report.pdf").pages
    pages = ["".join(each.extract_text().split()) for each in sheets]
    assert (round(sheets[0].mediabox.width), round(sheets[0].mediabox.height)) == (595, 842)
    assert all(f"—{number}—" in page for number, page in enumerate(pages, 1))
    for told in ("赛事总结", "8名选手参赛", "赵文", ODD_NAME, finished.fingerprint):
        assert told in "".join(pages)
