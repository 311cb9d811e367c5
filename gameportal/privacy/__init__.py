"""What is stored about a person: the page that says so, its download, and its deletion."""
