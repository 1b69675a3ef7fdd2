"""A mail's headers and MIME parts, as `email` parses them, and the limits on its size."""

import re
from collections.abc import Iterator
from email import policy
from email.headerregistry import HeaderRegistry
from email.message import EmailMessage, Message
from email.parser import BytesFeedParser, BytesHeaderParser
from email.utils import getaddresses
from functools import cached_property, lru_cache
from itertools import count
from typing import Any, cast

import webencodings

from pbem.mail.characters import one_line, tidy

MAX_BYTES = 10 * 1024 * 1024
MAX_TYPED_LINES = 2_000
MAX_DEPTH = 20

TOO_BIG = "Your mail is larger than 10 MB. Remove the attachments and send it again."
TOO_LONG = (
    f"Your mail has more than {MAX_TYPED_LINES:,} typed lines. "
    "Send only your orders, or split them over several mails."
)


class OverLimit(Exception):
    """A mail is past a limit, or cannot be decoded. The text is a sentence for its sender."""


def check_length(lines: list[str]) -> None:
    """Refuse too many typed lines. Each order after a semicolon counts as a line."""
    if sum(1 + line.count(";", 0, -1) for line in lines) > MAX_TYPED_LINES:
        raise OverLimit(TOO_LONG)


ENCLOSED_MAIL = ("message/rfc822", "message/global")
LONGEST_VALUE = 2_000
COMMENT_OR_STRING = re.compile(r'(?<!\\)"(?:[^"\\]|\\.)*+"|\((?:[^()]|\([^()]*+\))*+\)')

# No mail app comes near these. Refusing early keeps a flood from delaying other mail.
_MAX_LINES = 500_000
_MAX_PARTS = 200
_PLAIN_REPLY = "Send only your orders, with no long quotation and nothing forwarded or attached."
_UNKNOWN_CHARSET = 'The judge does not know the character set "{:.40}". Send the text as UTF-8.'

_BODY_TYPES = ("text/plain", "text/html", "text/enriched", "text/markdown")
_FED_BYTES = 65_536
_HEAD_BYTES = 100_000
_HEAD_LINES = 1_500
_BLANK_LINE = re.compile(rb"\n\r?\n")
_MOST_ADDRESSES = 30
LONGEST_ADDRESS = 254  # RFC 5321 4.5.3.1.3
_ADDRESS = re.compile(r"[\w.!#$%&'*+/=?^`{|}~-]{1,128}@(?:[\w-]+(?:\.[\w-]+)*|\[[\w.:]+\])")
_MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,250}>")


class _CachedRegistry(HeaderRegistry):
    """The library parses a header each time that it looks at it, which is most of its cost."""

    @lru_cache(256)  # noqa: B019 - There is only one instance.
    def __call__(self, name: str, value: str) -> Any:
        return super().__call__(name, value[:LONGEST_VALUE].strip())

    @lru_cache(32)  # noqa: B019 - The library makes a new class each time.
    def __getitem__(self, name: str) -> Any:
        return super().__getitem__(name)


POLICY = policy.default.clone(header_factory=_CachedRegistry())


class Headers:
    """A message's headers by lower-case name. Values are unfolded, and long ones are cut."""

    def __init__(self, message: Message) -> None:
        self.fields = [(name.lower(), value[:LONGEST_VALUE]) for name, value in message.raw_items()]
        self._topmost = dict(reversed(self.fields))

    def __contains__(self, name: str) -> bool:
        return name in self._topmost

    def __str__(self) -> str:
        return tidy("".join(f"{name}: {value}\n" for name, value in self.fields))

    def get(self, name: str) -> str:
        """The topmost value, or "" if there is none."""
        return _unfold(self._topmost.get(name, ""))

    def addresses(self, name: str) -> list[str]:
        """The well-formed addresses under this name, in lower case."""
        if name not in self:
            return []
        values = [value for field, value in self.fields if field == name][:5]
        whole = ",".join(value for value in values if len(value) < LONGEST_VALUE)
        mailboxes = COMMENT_OR_STRING.sub(" ", _unfold(whole[: 2 * LONGEST_VALUE])).split(",")
        candidates = [mailbox for mailbox in mailboxes if "@" in mailbox][:_MOST_ADDRESSES]
        return [address for mailbox in candidates for address in _addresses(mailbox)]


class Part:
    """One part. An enclosed mail is its only child."""

    def __init__(self, message: EmailMessage) -> None:
        self._message = message
        self.headers = Headers(message)
        inside = cast(list[EmailMessage], message.get_payload()) if message.is_multipart() else []
        self.children = [Part(child) for child in inside]
        self.content_type = message.get_content_type()
        if self.content_type.startswith("multipart/") and not self.children:
            self.content_type = "text/plain"  # Its boundary is missing, but its text can be read.
        self.parameters: dict[str, str] = dict(getattr(message["content-type"], "params", {}))
        charset = self.parameters.get("charset") or "utf-8"
        self._encoding = webencodings.lookup(charset)
        is_known = self._encoding and self._encoding.name != "replacement"  # That decodes nothing.
        self.charset_fault = "" if is_known else _UNKNOWN_CHARSET.format(charset)
        self.filename = one_line(message.get_filename(""))[-100:]
        is_file = bool(self.filename) or message.is_attachment()
        self.is_body = self.content_type in _BODY_TYPES and not is_file

    @cached_property
    def text(self) -> str:
        """The content, or "" in an unknown charset. An enclosed mail's includes its headers."""
        if self.children:
            return "\n".join(f"{part.headers}\n{part.text}" for part in self.children)
        if self.charset_fault:
            return ""
        return tidy(webencodings.decode(self._message.get_payload(decode=True), self._encoding)[0])

    def walk(self) -> Iterator["Part"]:
        """This part and those within it, but not the inside of an enclosed mail or report."""
        yield self
        if self.content_type.startswith("multipart/"):
            for child in self.children:
                yield from child.walk()


def read_headers(raw: bytes) -> Headers:
    """Parse only the start of a mail, so that no mail takes more than milliseconds."""
    head = _BLANK_LINE.split(_from_first_header(raw[:_HEAD_BYTES]), maxsplit=1)[0]
    lines = head.splitlines(keepends=True)[:_HEAD_LINES]
    return Headers(BytesHeaderParser(policy=policy.compat32).parsebytes(b"".join(lines)))


def read_parts(raw: bytes) -> Part:
    """Parse a mail, raising nothing but OverLimit."""
    if max(raw.count(b"\n"), raw.count(b"\r")) > _MAX_LINES:
        raise OverLimit(f"Your mail has more than {_MAX_LINES:,} lines. {_PLAIN_REPLY}")
    numbers = count(2)

    class Counted(EmailMessage):
        depth = 0

        def attach(self, payload: Any) -> None:
            payload.depth = self.depth + 1
            if payload.depth > MAX_DEPTH:
                raise OverLimit(f"Your mail nests parts more than {MAX_DEPTH} deep. {_PLAIN_REPLY}")
            if next(numbers) > _MAX_PARTS:
                raise OverLimit(f"Your mail has more than {_MAX_PARTS} MIME parts. {_PLAIN_REPLY}")
            Message.attach(self, payload)

    try:
        return Part(_parse(_from_first_header(raw), Counted))
    except (ValueError, LookupError, AttributeError, TypeError, RecursionError) as error:
        # The library raises all of these on malformed headers.
        raise OverLimit(f"Your mail has a damaged MIME header. {_PLAIN_REPLY}") from error


def _parse(raw: bytes, kind: type[EmailMessage]) -> EmailMessage:
    """Give the parser a little at a time. `message_from_bytes` copies a whole mail many times."""
    parser = BytesFeedParser(kind, policy=POLICY)
    for start in range(0, len(raw), _FED_BYTES):
        parser.feed(raw[start : start + _FED_BYTES])
    return parser.close()


def decode_words(value: str) -> str:
    """Undo RFC 2047 encoding, giving one line."""
    try:
        return one_line(POLICY.header_factory("subject", value) if "=?" in value else value)
    except ValueError:  # Raised for some codecs that are not character sets.
        return value


def message_ids(value: str) -> list[str]:
    """The Message-IDs in a header, each with its brackets and safe to send back."""
    return _MESSAGE_ID.findall(value) or _MESSAGE_ID.findall(f"<{value}>" if "@" in value else "")


def _from_first_header(raw: bytes) -> bytes:
    """Remove the byte-order mark or blank lines that an editor may put before a saved mail."""
    return raw.removeprefix(b"\xef\xbb\xbf").lstrip(b"\r\n")


def _unfold(value: str) -> str:
    return one_line(value.encode(errors="surrogateescape").decode(errors="replace"))  # RFC 6532


def _addresses(mailbox: str) -> list[str]:
    # The library takes an unquoted display name such as Bob@Home for the address.
    bare = (re.findall(r"<([^<>]*)>", mailbox) or [mailbox.rpartition(":")[2]])[-1].strip("; ")
    if len(bare.encode()) > LONGEST_ADDRESS or "(" in bare:
        return []
    return [address.lower() for _, address in getaddresses([bare]) if _ADDRESS.fullmatch(address)]
