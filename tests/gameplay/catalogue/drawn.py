"""Reading the cards back from a page."""

import re


def drawn(game, html):
    """Each card that is drawn, in order, with ? for a back."""
    used = re.findall(f'<use href="#{game.id}-(\\w+)"', html)
    return ["?" if each == "back" else game.kinds[int(each)] for each in used]
