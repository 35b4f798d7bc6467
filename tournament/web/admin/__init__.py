"""The admin: for browsing and searching. Whatever changes an event goes through `changes`."""
