from django.urls import path

from gameportal.learning import views

urlpatterns = [path("learn/", views.learn, name="learn")]
