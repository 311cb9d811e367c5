from django.urls import path

from gameportal.phrases import views

urlpatterns = [path("m/<code:code>/seat/<number:seat>/say/", views.say, name="say")]
