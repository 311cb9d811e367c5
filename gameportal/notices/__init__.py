"""Tells players what happened while they were elsewhere: in the header, by push and by mail."""
