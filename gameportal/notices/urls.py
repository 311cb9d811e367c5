from django.urls import path

from gameportal.notices import views

urlpatterns = [
    path("notices/<id:number>/aside/", views.put_aside, name="notice-aside"),
    path("notices/<id:number>/all-aside/", views.put_aside, {"and_earlier": True}, "notices-aside"),
    path("notices/mail/", views.choose_mail, name="notice-settings"),
    path("notices/unsubscribe/<slug:token>/", views.unsubscribe, name="unsubscribe"),
]
