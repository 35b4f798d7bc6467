"""Who a request is from, and the guards on guessing a password or a code."""
