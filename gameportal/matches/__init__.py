"""The only code that changes a match. Every change goes through `changes.changing`."""
