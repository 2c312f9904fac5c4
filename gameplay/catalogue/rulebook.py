"""Each game's rules, from the same Markdown that the manual has."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language
from django.views.decorators.http import require_safe
from markdown_it import MarkdownIt
from markdown_it.token import Token

from gameplay.catalogue.card_drawing import row
from gameplay.catalogue.enabled_games import offered_or_404
from gameplay.rules.protocol import Game
from gameplay.rules.registry import GAMES
from ledger.feed.responses import cached_view
from ledger.feed.scopes import of_site

_RULING_MARKS = ("[House ruling]", "【本站约定】")


@login_not_required
@require_safe
@cached_view(of_site)
def rulebook(request: HttpRequest, game_id: str) -> HttpResponse:
    game = offered_or_404(game_id)
    title, sections, text = _rendered(game_id, get_language())
    context = {"game": game, "title": title, "sections": sections, "text": text}
    return render(request, "catalogue/rulebook.html", context)


@cache
def _rendered(game_id: str, language: str) -> tuple[str, list[str], SafeString]:
    source = (settings.RULEBOOKS / f"{game_id}.{language}.md").read_text(encoding="utf-8")

    def code(renderer: Any, tokens: Sequence[Token], place: int, *more: Any) -> str:
        return _code_or_cards(GAMES[game_id], tokens[place].content)

    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    markdown.add_render_rule("code_inline", code)
    tokens = markdown.parse(source)
    sections: list[str] = []
    for place, token in enumerate(tokens):
        if token.type == "heading_open" and token.tag == "h2":
            sections.append(tokens[place + 1].content)
            token.attrSet("id", f"section-{len(sections)}")
    # The first three tokens are the title, which the page sets itself.
    html = markdown.renderer.render(tokens[3:], markdown.options, {})
    html = html.replace("<table>", '<div class="scrolls" tabindex="0"><table>')
    html = html.replace("</table>", "</table></div>").replace(' style="text-align:', ' class="')
    for mark in _RULING_MARKS:
        html = html.replace(f"<strong>{mark}</strong>", f'<strong class="ruling">{mark}</strong>')
    return tokens[1].content, sections, mark_safe(html)


def _code_or_cards(game: Game, text: str) -> str:
    # Spaces part single cards in some games, and groups of cards in the others.
    groups = [text] if all(card in game.kinds for card in game.split(text)) else text.split()
    if all(card in game.kinds for group in groups for card in game.split(group)):
        return " ".join(row(game, group, heads=True) for group in groups)
    return format_html("<code>{}</code>", text)
