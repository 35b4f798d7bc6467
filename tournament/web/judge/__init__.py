"""Judging records of either game that belong to no event."""
