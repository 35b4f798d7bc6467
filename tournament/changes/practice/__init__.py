"""Practice tables. No change here locks an event, or is logged."""
