"""Swiss tournaments for a class or a club."""
