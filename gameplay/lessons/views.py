"""The list of lessons, each lesson's table, and the story. Progress stays in the browser."""

from datetime import timedelta

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from gameplay.lessons.courses import course_or_404
from gameplay.lessons.days import of_today, open_days
from gameplay.lessons.steps import steps_of
from gameplay.play.frames import page_context
from gameplay.rules.registry import DEFAULT_GAME
from ledger.feed.responses import cached_view
from ledger.feed.scopes import of_site

_DAYS_LISTED = 7


@login_not_required
@require_safe
@cached_view(of_today)
def lessons(request: HttpRequest, game_id: str = DEFAULT_GAME.id) -> HttpResponse:
    game, course = course_or_404(game_id)
    first, today = open_days()
    days = [today - timedelta(back) for back in range(1, _DAYS_LISTED)]
    context = {"game": game, "course": course, "first": first, "today": today, "days": days}
    return render(request, "lessons/lessons.html", context)


@login_not_required
@require_safe
@cached_view(of_site)
def lesson(request: HttpRequest, game_id: str, number: int) -> HttpResponse:
    game, course = course_or_404(game_id)
    if not 1 <= number <= len(course.lessons):
        raise Http404
    if number < len(course.lessons):
        onward, label = reverse("lesson", args=[game.id, number + 1]), gettext("Next lesson")
    else:
        onward, label = reverse("lessons", args=[game.id]), gettext("Finish the lessons")
    script = {
        "game": game.id,
        "number": number,
        "steps": steps_of(game, course, number),
        "onward": onward,
        "labels": {
            "step": gettext("Go on"),
            "lesson": label,
            "pick": gettext("Tap a card below."),
            "again": gettext("Try again."),
        },
    }
    context = {"lesson": course.lessons[number - 1], "number": number, "script": script}
    return render(request, "lessons/lesson.html", page_context(game) | context)


@login_not_required
@require_safe
@cached_view(of_site)
def story(request: HttpRequest, game_id: str) -> HttpResponse:
    game, course = course_or_404(game_id)
    return render(request, "lessons/story.html", {"game": game, "course": course})
