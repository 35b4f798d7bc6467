"""Every write to a series."""
