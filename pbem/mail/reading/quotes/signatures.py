"""Finds signatures and postscripts among the typed lines."""

import re

from pbem.mail.characters import plain_line
from pbem.mail.reading.quotes.lines import OPEN, Piece, Role

_DASHES = re.compile(r"[*_/]{0,2}(?:--|[—–]{1,2}) ?[*_/]{0,2}")  # RFC 3676 4.3
_RULE = re.compile(r"[-_=]{8,}")
_POSTSCRIPT = re.compile(r"\s*[*_(]?(?:p\.? ?){1,3}s\b[.:,*_)\s–—-]*", re.IGNORECASE)
END_OF_MESSAGE = re.compile(r"\W*end\W?press\W*", re.IGNORECASE)
_APP_SIGNATURE = re.compile(
    r"(?:sent (?:from|with|via|using) |get outlook for |von mein.* gesendet|gesendet (?:von|mit) "
    r"|envoyé (?:de mon|depuis) |enviado (?:desde|do|de) m|inviato da |verzonden (?:vanaf|met) "
    r"|skickat från min |sendt fra min |отправлено (?:с|из) )[^;,]{0,80}",
    re.IGNORECASE,
)
_THANKS = r"(?:many )?thanks(?: again| a lot| in advance)?|thank you|thx|danke|merci|gracias|grazie"
_CLOSING = re.compile(
    rf"(?i:(?:(?:{_THANKS}) (?:and|&) )?(?:with )?(?:(?:best|kind|warm)\w* )?(?:regards|wishes)"
    rf"|{_THANKS}|(?:all the )?best|cheers|br|rgds|warmly|take care|(?:yours )?sincerely|yours"
    r"|yours (?:truly|faithfully)|sincerely yours|respectfully|greetings|mfg|lg|vg|mvh|terveisin"
    r"|(?:\w+ ){0,2}(?:gr(?:ü|ue|u)(?:ß|ss)(?:en?)?|h[äi]ls(?:en|ningar)|saluti|groet(?:en|jes)?)"
    r"|(?:bien )?(?:cordialement|amicalement)|(?:un )?saludos?(?: cordiales)?|atentamente"
    r"|atenciosamente|pozdrawiam|с уважением)"
    r"(?:[\s,.!-]+[^\Wa-z\d][^\WA-Z\d]*+){0,3}[\s,.!]*"  # A name may follow on the same line.
)
_TITLES = {"dr", "mr", "mrs", "ms", "prof"}


def find_signatures(pieces: list[Piece], sender: str) -> None:
    """Take out a marked signature, and flag an unmarked one. Each ends at the next quotation.

    `sender` is the text of the From header.
    """
    names = set(re.findall(r"[^\W\d_]{2,}", re.sub(r"@[^\s>]*", "", sender).lower()))
    under_dashes = under_closing = in_postscript = has_typed = False
    for piece in pieces:
        line = plain_line(piece.text[:200]) if piece.role is Role.LOOSE else ""
        if piece.role not in OPEN or END_OF_MESSAGE.fullmatch(line):
            under_dashes = under_closing = in_postscript = False
        elif piece.role is Role.BLANK or _RULE.fullmatch(line):
            piece.role = Role.BLANK
            in_postscript = in_postscript and not has_typed
        elif prefix := _POSTSCRIPT.match(piece.text):
            piece.text = piece.text[prefix.end() :]
            in_postscript = True
            under_closing = False
            has_typed = bool(piece.text)
        elif _DASHES.fullmatch(line):
            piece.role = Role.SIGNATURE
            under_dashes = True
            in_postscript = False
        elif _APP_SIGNATURE.fullmatch(line) or (
            (under_dashes or piece.is_signature) and not in_postscript
        ):
            piece.role = Role.SIGNATURE
        else:
            piece.is_signature = piece.is_signature or under_closing
            under_closing = under_closing or _is_closing(line, has_typed) or _is_name(line, names)
            has_typed = True


def _is_closing(line: str, has_typed: bool) -> bool:
    opens_the_mail = not has_typed and re.match(f"{_THANKS}|cheers|greetings", line.lower())
    return bool(_CLOSING.fullmatch(line)) and not opens_the_mail


def _is_name(line: str, names: set[str]) -> bool:
    """Whether the line is the sender's name, such as "- Bob" or "Dr. Bob K. Gray | Sales"."""
    name, *rest = re.split(r"[,|(]| [-–—] ", line, maxsplit=1)
    words = [word for word in re.findall(r"\w{2,}", name) if word.lower() not in _TITLES]
    known = [word.lower() in names for word in words]
    if not 1 + any(rest) <= len(words) <= 4 or name.endswith(":"):
        return False
    return all(known) or (known[0] and all(word.isalpha() and word.istitle() for word in words))
