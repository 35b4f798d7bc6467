"""A player's own pages, which their private link opens."""
