"""The pages from which an event is set up and run."""
