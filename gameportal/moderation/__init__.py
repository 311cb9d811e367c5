"""The admin's view of the site."""
