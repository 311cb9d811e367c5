"""Signing up and in, with allauth, and an account's e-mail address."""
