"""A series: its contests as the public sees them, who is who across them, and its table."""
