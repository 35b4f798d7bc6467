"""The caches of pages and replies, and the backends that hold them."""
