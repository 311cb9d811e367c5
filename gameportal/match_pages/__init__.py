"""The pages of one match: its invitation, its table and its replay."""
