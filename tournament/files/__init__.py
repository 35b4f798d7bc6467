"""Files that come in and go out: event files, rosters, spreadsheets, the pack, backups."""
