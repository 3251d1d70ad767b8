"""Sets of indices stored as the bits of an integer, which is how a state lists doors, switches and objectives."""


def has(bitset: int, index: int) -> bool:
    """Return whether the bit at `index` is set."""
    return bool(bitset >> index & 1)


def indices(bitset: int) -> list[int]:
    """Return the index of every set bit, lowest first."""
    return [index for index, digit in enumerate(reversed(f"{bitset:b}")) if digit == "1"] if bitset else []


def bitset_of(flags: list[bool]) -> int:
    """Return the set of the indices whose flag is true."""
    # Parsing digits takes linear time. Adding up shifted bits would take quadratic time.
    return int("0" + "".join("1" if flag else "0" for flag in reversed(flags)), 2)
