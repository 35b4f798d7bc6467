"""The two changes that remove what was stored: erasing names, and deleting an event.

Both must reach backups too, whatever version made them. So they are worked out as `Edit`s to plain
rows, which can come from the database or from a backup's files.
"""
