"""Makes text plain: removes what its writer could not see, and what a mail app added to it."""

import re
import unicodedata
from functools import lru_cache

_LINE_BREAKS = "\r\v\f\x85\u2028\u2029"
# U+FFFD stands for a byte that could not be decoded, which is most often a no-break space.
_SPACES = "\ufffd\xa0\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
_UNSEEN = "\x7f\xad\u034f\u061c\u180e\ufeff\ufffc\ufffe" + "".join(
    chr(code)
    for first, last in [(0, 8), (14, 31), (0x200B, 0x200F), (0x202A, 0x202E), (0x2060, 0x2069)]
    for code in range(first, last + 1)
)
_LONGEST_CLEANED = 5_000
_PGP_HEADER = re.compile(r"^-----BEGIN PGP SIGNED MESSAGE-----(?:\s+(?:Hash|Charset): .*)*", re.M)
_PGP_BLOCK = re.compile(
    r"^-----BEGIN PGP ([A-Z ]+)-----(?:[^-]|-(?!----))*+-----END PGP \1-+", re.M
)
_BARE_WORDS = re.compile(r"[A-Za-z]{2}[A-Za-z0-9 ]*+")
"""A line such as most orders, which needs no rewriting."""
# In order: each pattern, and what takes its place.
_REWRITES = [
    (re.compile(pattern), plain)
    for pattern, plain in [
        (r"~~[^\s~][^~]*+~~|(?:.[\u0335\u0336])+", ""),  # Struck out.
        (r"\[([^\[\]]*+)\]\((?:tel|mailto):[^()]*+\)", r"\1"),
        (r" ?[<\[(](?:tel:|callto:|sip:|mailto:|cid:|image: |x-apple-)[^<>\[\]]{0,300}[>\])]", ""),
        (
            r"(?<=\w)<https?:[^<>]*+>| <https?://[\w.]*+/?maps\b[^<>]*+>| <https?://maps\.[^<>]*+>",
            "",
        ),
        (r"(?<=\d) ?<[+(]?\d[\d%()+-]{2,}>", ""),  # Gmail's link to a phone number.
        (r"[\uf0e0\uf0e8⇒⇨⟶⟹➔➙➜➝➞➡🡒🡢🡪🡺]\ufe0f?", "→"),
        # A plain part shows a Wingdings arrow as an accented letter.
        (r"([A-Za-z]\d{1,2}|\d{4}|(?<= )[A-Z]\w*+) ?[àè] ?(?=[A-Za-z]{0,5}\d)", r"\1 → "),
        (r"^(?:[\uf000-\uf0ff§→■-◿☐-☒✓✔❖➢➣➤⁃∙]\ufe0f?\s*)+", ""),
        (r"^[oØüvq](?:\t|  )\s*|^[oØ] (?=[A-Z]|\w+ [A-Za-z]*\d)", ""),  # Word's bullets.
        (r"[\uf000-\uf0ff]", " "),
        (r"(?<=[!-~])。$", "."),
        # Emphasis at the start of an order, and then around a word in capitals or a number.
        (r"(^(?:\W )?|; ?|\d[.)] )[*_/]{1,3}(\w[^*_/]*+)[*_/]{1,3}(?![^\s;,.!])", r"\1\2"),
        (r"(?<=\s)[*_/]{1,3}((?:[A-Za-z]*+\d++,? ?|[A-Z]++,? ?)++)[*_/]{1,3}(?![^\s;,.!])", r"\1"),
        (r"^[_/](?=\w)|^([^_/]*\w)[_/]$", r"\1"),  # Emphasis over several lines.
    ]
]


def tidy(text: str) -> str:
    """Make line breaks and spaces plain, and remove invisible characters."""
    if text.isascii() and text.isprintable():
        return text
    # On ten megabytes, a pass of `replace` for each character is far quicker than `translate`.
    text = text.encode(errors="ignore").replace(b"\r\n", b"\n").decode()
    for characters, plain in [(_LINE_BREAKS, "\n"), (_SPACES, " "), (_UNSEEN, "")]:
        for character in characters:
            if character in text:
                text = text.replace(character, plain)
    return text


def one_line(text: str) -> str:
    return " ".join(tidy(text).split())


def plain_line(line: str) -> str:
    """A line as its sender typed it, with full-width letters and the like made plain."""
    if len(line) > _LONGEST_CLEANED or _BARE_WORDS.fullmatch(line):
        return line.strip()
    return _rewritten(line)


@lru_cache(maxsize=256)  # Each typed line is looked at twice.
def _rewritten(line: str) -> str:
    line = _normalized(line).strip()
    for pattern, plain in _REWRITES:
        line = pattern.sub(plain, line)
    return line.strip()


def _normalized(line: str) -> str:
    """Apply NFKC. In a message in another script, only the first word can be part of an order."""
    whole = unicodedata.normalize("NFKC", line)
    if not re.search(r"[^\W\0-\x7fàèØü]", whole):
        return whole
    verb, space, message = line.strip().partition(" ")
    return unicodedata.normalize("NFKC", verb) + space + message


def without_pgp(text: str) -> str:
    """Remove the armour of a clear-signed mail, and its escaping of dashes (RFC 9580 7)."""
    if "-----BEGIN PGP " not in text:
        return text
    text, signed = _PGP_HEADER.subn("", _PGP_BLOCK.sub("", text))
    return re.sub(r"(?m)^- (?=-|From )", "", text) if signed else text
