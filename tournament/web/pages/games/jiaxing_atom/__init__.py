"""Jiaxing Atom's own parts of the pages."""
