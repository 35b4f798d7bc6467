"""The whole database in one file, which either database and any later version can load."""
