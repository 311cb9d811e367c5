from django.urls import path

from gameportal.notices import views

urlpatterns = [
    path("notices/<id:number>/aside/", views.put_aside, name="notice-aside"),
    path("notices/<id:number>/all-aside/", views.put_aside, {"and_earlier": True}, "notices-aside"),
    path("notices/mail/", views.choose, name="notice-settings"),
    path("notices/push/key/", views.push_key, name="push-key"),
    path("notices/push/start/", views.start_push, name="push-start"),
    path("notices/push/stop/", views.stop_push, name="push-stop"),
    path("notices/unsubscribe/<slug:token>/", views.unsubscribe, name="unsubscribe"),
]
