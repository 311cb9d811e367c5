"""Tells players what happened while they were elsewhere: in the header, and by mail."""
