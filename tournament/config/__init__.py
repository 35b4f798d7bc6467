"""The environment, the data folder, logs and checks: what `settings.py` needs."""
