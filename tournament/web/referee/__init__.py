"""The pages for a table: its referee's, and the organisers' too."""
