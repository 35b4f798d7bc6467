"""Signing in, and the first organiser."""
