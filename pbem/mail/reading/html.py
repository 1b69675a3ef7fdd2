"""Turns an HTML body into plain text, in which quotations have the ">" marks of plain mail."""

import re
from collections.abc import Mapping
from functools import lru_cache
from itertools import groupby, takewhile

from pbem.mail.characters import tidy
from pbem.mail.fence import BOTTOM, TOP
from pbem.mail.reading.mime import OverLimit
from pbem.mail.reading.quotes.attributions import header_length
from pbem.mail.reading.quotes.lines import SIGNATURE_MARK

MAX_HTML_MARKUP = 500_000
_MAX_DEPTH = 500
TOO_COMPLEX = (
    f"Your mail's HTML has more than {MAX_HTML_MARKUP:,} pieces of markup, or tags nested more "
    f"than {_MAX_DEPTH} deep. Send it again as plain text."
)
_BLOCKS = re.compile(
    "address|article|aside|blockquote|body|caption|center|dd|details|div|dl|dt|figure|footer"
    "|form|h[1-6]|header|hr|li|main|nav|ol|p|pre|section|summary|table|tr|ul"
)
_PAGE_END = re.compile(r"</(?:body|html)\s*>", re.IGNORECASE)

# An "indented" blockquote may be either a quotation or an indent.
# Each pattern is matched against a tag's name and attributes, as in "div class=gmail_signature".
# Wrappers such as Gmail's and Proton's are not quotations: people type inside them.
_STYLES = {
    "quoted": r"^blockquote .*(?:type=|cite|quote|border-left)"
    r"|^div .*(?:quoted-content|=quote\b(?!-)|aolmsgpart)",
    "indented": r"^blockquote",
    "signature": r"(?:class|id|name|smartmail)=[^=]*(?:signature|_rc_sig|-sgn)|_mailautosig",
    "struck": r"^(?:s|strike|del) |line-through",
    "hidden": r"^(?:script|style|template|title|xml) |display\s*:\s*none|mso-list:\s*ignore",
    "preformatted": r"^pre |white-space\s*:\s*(?:pre|break-spaces)",
    "wingdings": r"(?:face=|font-family:)\W*wingdings",
}
_ONLY_INDENT = re.compile(r"^blockquote (?!.*(?:type=|border-left)).*border\s*:\s*none")


class Page:
    """The text of an HTML body. lxml calls `start`, `data`, `end` and `close` as it parses.

    `has_formatting` says that the sender's own lines are struck out, indented or marked as a
    signature, which the plain part of the same mail does not show.
    """

    def __init__(self, html: str) -> None:
        self.has_formatting = False
        self._lines: list[tuple[frozenset[str], list[str]]] = []
        self._open: list[frozenset[str]] = [frozenset()]
        self._in_line = False
        # A quoted page may bring its own closing tags, and what was typed after them must be read.
        source = f"<body>{_PAGE_END.sub('', html)}".encode()
        from lxml import etree  # It takes 4 MB, and the daemon reads only headers.

        parser = etree.HTMLParser(target=self, encoding="utf-8", huge_tree=True)
        self.text: str = etree.fromstring(source, parser)

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if len(self._open) > _MAX_DEPTH:
            raise OverLimit(TOO_COMPLEX)
        described = " ".join(f"{name}={value[:500]}" for name, value in attributes.items())
        style = _style_of(f"{tag} {described[:1_000]}")
        self._open.append(self._open[-1] | style if style else self._open[-1])
        if tag == "br" or (self._in_line and _BLOCKS.fullmatch(tag)):
            self._end_line()

    def end(self, tag: str) -> None:
        if self._in_line and _BLOCKS.fullmatch(tag):
            self._end_line()
        elif tag in ("td", "th"):
            self.data(" ")
        if len(self._open) > 1:
            self._open.pop()

    def data(self, text: str) -> None:
        style = self._open[-1]
        if "hidden" in style or not (self._in_line or text.strip(" \t\n")):
            return
        if style & {"struck", "signature"} and "quoted" not in style:
            self.has_formatting = True
        if "struck" in style:
            text = re.sub(r"\S", "", text)
        if "wingdings" in style:  # Word draws arrows and smileys with these letters.
            text = re.sub("[JKL]", "", re.sub("[àè]", "→", text))
        if not self._in_line:
            self._lines.append((style, []))
            self._in_line = True
        self._lines[-1][1].append(text if "preformatted" in style else text.replace("\n", " "))

    def close(self) -> str:
        written: list[str] = []
        indents_are_quotes = False
        kept = {"quoted", "indented", "signature"}
        for style, block in groupby(self._lines, lambda line: line[0] & kept):
            text = tidy("\n".join("".join(pieces) for _, pieces in block))
            lines = re.sub("  +", " ", text).split("\n")
            if "indented" in style and "quoted" not in style:
                indents_are_quotes = indents_are_quotes or _is_quotation(written[-6:], lines)
                self.has_formatting = self.has_formatting or not indents_are_quotes
            if "quoted" in style or ("indented" in style and indents_are_quotes):
                # The blank line stops what follows from being taken for a wrapped end.
                lines = [*(f"> {line}" for line in lines), ""]
            elif "signature" in style:
                lines = [line + SIGNATURE_MARK for line in lines]
            written += lines
        return "\n".join(written)

    def _end_line(self) -> None:
        if "hidden" not in self._open[-1]:
            if not self._in_line:
                self._lines.append((self._open[-1], []))
            self._in_line = False


@lru_cache(1_000)
def _style_of(tag: str) -> frozenset[str]:
    tag = " ".join(tag.lower().split()) + " "
    if _ONLY_INDENT.match(tag):
        return frozenset()
    return frozenset(style for style, pattern in _STYLES.items() if re.search(pattern, tag))


def _is_quotation(above: list[str], lines: list[str]) -> bool:
    """Whether a bare blockquote holds a report, or has an attribution at or above its start."""
    unquoted = list(takewhile(lambda line: not line.startswith(">"), reversed(above)))[::-1]
    near = [line[:400].strip() for line in unquoted + lines[:6] if line.strip()]
    fenced = any(TOP in line or BOTTOM in line for line in lines)
    return fenced or any(header_length(near[start:]) for start in range(len(near)))
