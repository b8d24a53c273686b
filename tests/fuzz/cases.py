"""Inputs that can be made in any size, by repeating their middle."""

from typing import NamedTuple


class Case(NamedTuple):
    start: str
    repeated: str
    end: str

    def text(self, size):
        return self.start + self.repeated * (size // len(self.repeated)) + self.end


def random_case(target, random):
    def some(*counts):
        return "".join(random.choices(target.pieces, k=random.choice(counts)))

    before, _, after = random.choice(target.frames).partition("{}")
    return Case(before + some(0, 1, 1, 2, 5), some(1, 1, 1, 2, 2, 3, 8), some(0, 1, 1, 3) + after)
