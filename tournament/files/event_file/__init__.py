"""A whole event as one JSON file: see `docs/event-files.md`."""
