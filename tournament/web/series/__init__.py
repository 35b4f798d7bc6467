"""A series: its public table, and the pages on which its organisers keep it."""
