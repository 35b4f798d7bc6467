"""Big Two's own parts of the pages."""
