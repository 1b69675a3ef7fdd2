"""From a mail's bytes to text that holds only what its writer could see."""

import codecs
import re

# Mail apps use these labels for the larger character sets that grew out of them.
_MEANT = {
    "ascii": "cp1252",
    "iso8859-1": "cp1252",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "euc_kr": "cp949",
    "shift_jis": "cp932",
    "iso2022_jp": "iso2022_jp_ext",
}
_NOT_CHARSETS = {"idna", "punycode", "unicode-escape", "raw-unicode-escape", "undefined"}
_VENDOR_LABEL = re.compile(r"^(?:x-|unicode-1-1-)|(?<=8859-[68])-[ie]$")

_LINE_BREAKS = "\r\v\f\x85\u2028\u2029"
_SPACES = "\xa0\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
_UNSEEN = "\x7f\xad\u034f\u061c\u180e\ufeff\ufffc\ufffe" + "".join(
    chr(code)
    for first, last in [(0, 8), (14, 31), (0x200B, 0x200F), (0x202A, 0x202E), (0x2060, 0x2069)]
    for code in range(first, last + 1)
)


def decode(data: bytes, charset: str) -> str:
    """Read bytes as their label says, unless a byte-order mark or valid UTF-8 belies it."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    if not data.isascii():
        try:
            return data.decode()
        except UnicodeDecodeError:
            data = data.removeprefix(codecs.BOM_UTF8)
    try:
        return _decode_as(data, _codec(charset))
    except (LookupError, ValueError, RuntimeError):
        return _decode_as(data, "cp1252")


def _decode_as(data: bytes, codec: str) -> str:
    if not codec.startswith(("cp125", "cp874", "iso8859")):
        return data.decode(codec, "replace")
    # These codecs take seconds over megabytes of bad bytes, unless their table has no gaps.
    return data.decode("latin-1").translate(bytes(range(256)).decode(codec, "replace"))


def _codec(charset: str) -> str:
    label = _VENDOR_LABEL.sub("", charset.strip().lower())
    name = codecs.lookup(re.sub(r"^windows-(?=\d+$)", "cp", label)).name
    return "cp1252" if name in _NOT_CHARSETS else _MEANT.get(name, name)


def tidy(text: str) -> str:
    """Make line breaks and spaces plain, and remove invisible characters."""
    # On ten megabytes, a pass of `replace` for each character is far quicker than `translate`.
    text = text.encode(errors="ignore").replace(b"\r\n", b"\n").decode()
    for characters, plain in [(_LINE_BREAKS, "\n"), (_SPACES, " "), (_UNSEEN, "")]:
        for character in characters:
            if character in text:
                text = text.replace(character, plain)
    return text


def one_line(text: str) -> str:
    return " ".join(tidy(text).split())
