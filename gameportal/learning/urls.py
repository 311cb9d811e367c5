from django.urls import include, path

from gameportal.learning import exercise_views, playing_on, review_views, views

_of_a_game = [
    path("puzzles/", exercise_views.next_puzzle, name="next-puzzle"),
    path("puzzles/daily/", exercise_views.daily_puzzle, name="daily-puzzle"),
    path("puzzles/<code:key>/", exercise_views.puzzle, name="puzzle"),
    path("drills/<code:key>/", exercise_views.drill, name="drill"),
    path("<code:code>/review/", review_views.review, name="review"),
    path("<code:code>/<number:ply>/retry/", review_views.retry, name="retry"),
    path("<code:code>/<number:ply>/play/", playing_on.from_match, name="play-from"),
]

urlpatterns = [
    path("learn/", views.learn, name="learn"),
    path("learn/<game:game>/<slug:slug>/", exercise_views.lesson, name="lesson"),
    path("learn/<game:game>/<slug:slug>/drills/", exercise_views.next_drill, name="next-drill"),
    path("ladder/<game:game>/", views.play, name="ladder"),
    path("m/<code:code>/rating/", views.rating_change, name="rating-change"),
    path("progress/", views.progress, name="progress"),
    path("<game:game>/", include(_of_a_game)),
]
