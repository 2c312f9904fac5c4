import re

from tests.services import ROOT


def test_the_code_in_the_page_on_adding_a_game_is_the_dice_games_own():
    page = (ROOT / "docs/adding-a-game.md").read_text("utf-8")
    source = "".join(file.read_text("utf-8") for file in ROOT.glob("gameplay/rules/dice/*.py"))
    blocks = re.findall(r"```python\n(.*?)```", page, re.DOTALL)

    assert blocks
    assert [
        block for block in blocks if " ".join(block.split()) not in " ".join(source.split())
    ] == []
