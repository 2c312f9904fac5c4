from django.urls import path

from gameplay.lessons import api, puzzle_views, views

pages = [
    path("lessons/", views.lessons, name="lessons"),
    path("lessons/<slug:game_id>/", views.lessons, name="lessons"),
    path("lessons/<slug:game_id>/<int:number>/", views.lesson, name="lesson"),
    path("puzzle/<slug:game_id>/", puzzle_views.puzzle, name="puzzle"),
    path("puzzle/<slug:game_id>/answer/", puzzle_views.answer, name="puzzle_answer"),
    path("story/<slug:game_id>/", views.story, name="story"),
]

routes = [
    path("puzzle/<slug:game_id>/", api.DailyPuzzle.as_view()),
    path("puzzle/<slug:game_id>/answer/", api.PuzzleAnswer.as_view()),
]
