"""Playing for nothing, with no account and no event."""
