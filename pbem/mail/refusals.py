"""What an SMTP server's refusal means for this mail and for those behind it.

The first digit is not enough: providers answer 5xx to a spent quota or a lapsed login.
Where the words leave doubt the refusal is temporary, since a retry loses nothing.
"""

import re
from typing import Literal

from pbem.mail.errors import Undelivered

Stage = Literal["sender", "recipient", "mail"]

_RECIPIENT_BUSY = re.compile(
    r"\b[45]\.2\.2\b|\b4\.2\.1\b|greylist"
    r"|mailbox (is )?full|(user|recipient|mailbox) (is )?over quota"
)
_QUOTA = re.compile(
    r"\b[45]\.4\.5\b|\b5\.7\.23[23]\b|quota|throttl|\brate\b|rate.?limit|too (fast|quickly)"
    r"|too many (?!hops)|(daily|hourly|sending|relay|message|mail) limit|per (hour|day)"
)
_JUDGE_REFUSED = re.compile(
    r"\b5\.7\.(8|9|14|57|60|139)\b|\b5\.1\.[78]\b|authenticat|\bauth\b|\blog ?in\b|credentials"
    r"|starttls|sendasdenied|(sender address|client host|helo command) rejected"
)
_NOT_ALLOWED_YET = re.compile(r"relay(ing)? (access )?(denied|not)|unable to relay|not verified")
_TOO_BIG = re.compile(r"\b5\.3\.4\b|\bsize\b|too (big|large)")


def refusal(stage: Stage, code: int, said: str) -> Undelivered:
    """`stage` is what was refused: MAIL FROM, RCPT TO or DATA."""
    reason = f"The SMTP server refused the {stage} ({code} {said})."
    words = re.sub(r"\S*@\S*|https?://\S+", "", said.lower())  # quota@example.org is no quota.
    own_mailbox = stage == "sender" or "submission" in words
    if code != 421 and not own_mailbox and _RECIPIENT_BUSY.search(words):
        return Undelivered(reason)
    if code // 100 == 5 and stage != "recipient" and _TOO_BIG.search(words):
        return Undelivered(reason, permanent=True)
    if _QUOTA.search(words):
        fix = "Set daily_budget below the provider's sending limit."
        return Undelivered(f"{reason} {fix}", outage=True)
    if code == 421 or (stage == "sender" and code // 100 == 4):
        return Undelivered(reason, outage=True)
    fix = "Check smtp_security and the SMTP login, and that the account may send as `address`."
    if stage == "sender" or code in (530, 534, 535, 538) or _JUDGE_REFUSED.search(words):
        return Undelivered(f"{reason} {fix}", outage=True)
    if _NOT_ALLOWED_YET.search(words):  # The judge's fault, but other domains may still work.
        return Undelivered(f"{reason} {fix}")
    # RFC 5321 4.5.3.1.10 reads 552 to RCPT as 452, and 500 to 504 are about the command.
    lasting = 550 <= code < 600 and (stage, code) != ("recipient", 552)
    return Undelivered(reason, permanent=lasting or (stage, code) == ("recipient", 501))
