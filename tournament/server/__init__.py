"""Granian, and the gateway that waits on slow phones and unchanged polls."""
