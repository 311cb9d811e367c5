from django.urls import path

from cardbattle import views

app_name = "cardbattle"
urlpatterns = [path("<code:code>/review/", views.review, name="review")]
