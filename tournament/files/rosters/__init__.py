"""Reading a roster from a file or a paste."""
