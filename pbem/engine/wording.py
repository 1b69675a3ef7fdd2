"""Lists and counts, as a sentence has them."""

from collections.abc import Iterable, Mapping


def listed(words: Iterable[str], joiner: str = "and") -> str:
    """As in "Red, Blue and Green". No words give an empty string."""
    *rest, last = list(words) or [""]
    return f"{', '.join(rest)} {joiner} {last}" if rest else last


def capital(text: str) -> str:
    """Start a text with a capital letter, and leave the rest as it is."""
    return text[:1].upper() + text[1:]


def subject_of(seat: str, viewer: str, names: Mapping[str, str]) -> str:
    """A seat at the start of a sentence: "You", or its name with a capital."""
    name = "you" if seat == viewer else names.get(seat, seat)
    return capital(name)


def counted(count: int, thing: str, things: str = "") -> str:
    """As in "1 step" and "2 steps". `things` is a plural that an s does not make."""
    return f"1 {thing}" if count == 1 else f"{count} {things or thing + 's'}"
