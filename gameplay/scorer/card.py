"""The scorer's card, to read on the phone or print, from the same Markdown that the manual has."""

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import mark_safe
from django.utils.translation import get_language
from django.views.decorators.http import require_safe
from markdown_it import MarkdownIt

from ledger.feed.responses import cached_view
from ledger.feed.scopes import of_site


@login_not_required
@require_safe
@cached_view(of_site)
def card(request: HttpRequest) -> HttpResponse:
    source = settings.RULEBOOKS.parent / f"scorer.{get_language()}.md"
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    text = mark_safe(markdown.render(source.read_text(encoding="utf-8")))
    return render(request, "scorer/card.html", {"text": text, "body_class": "scorers-card"})
