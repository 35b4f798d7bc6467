"""The token in a player's private link. Only its digest is stored, on the `Player`."""

import secrets
from hashlib import sha256

PREFIX = "p-"
"""An account's token is all hexadecimal, so this tells the two apart without a query."""
_RANDOM_BYTES = 18


def new_token(randomness: bytes = b"") -> str:
    return PREFIX + (randomness[:_RANDOM_BYTES] or secrets.token_bytes(_RANDOM_BYTES)).hex()


def digest_of(token: str) -> str:
    """A quick hash with no salt will do: a token is far too long to guess."""
    return sha256(token.encode(errors="replace")).hexdigest()
