"""The JSON API: everything that the pages do, through the same changes."""
