"""Accounts, ratings and profiles."""
