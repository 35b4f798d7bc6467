"""Finite fields, whose arithmetic the designs are built with."""

from dataclasses import dataclass
from itertools import count


@dataclass(frozen=True)
class Field:
    """The numbers below a power of `prime`. Each stands for the polynomial of its digits."""

    prime: int
    size: int

    def add(self, a: int, b: int, times: int = 1) -> int:
        """`a`, and `times` lots of `b`: digit by digit, with no carry."""
        total, place = 0, 1
        while place < self.size:
            total += (a // place + times * (b // place)) % self.prime * place
            place *= self.prime
        return total

    def powers(self) -> list[int]:
        """Every number but 0, as 1, x, x² and so on: to multiply two, add their positions."""
        # Multiplying by x shifts the digits up, and the one that overflows is worth `overflow`.
        for overflow in range(1, self.size):
            powers = [1]
            while len(powers) < self.size:
                top, rest = divmod(powers[-1] * self.prime, self.size)
                powers.append(self.add(rest, overflow, top))
            if powers.pop() == 1 and len(set(powers)) == len(powers):
                break
        return powers


def field_of(size: int) -> Field | None:
    """There is one only if `size`, from 2 up, is a power of a prime."""
    prime = next(each for each in count(2) if size % each == 0)
    return Field(prime, size) if prime**size % size == 0 else None
