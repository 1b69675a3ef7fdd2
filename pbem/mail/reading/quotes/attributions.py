"""The lines with which mail apps introduce a quotation, in many languages."""

import re
from collections.abc import Sequence

LOOKAHEAD = 24
_LONGEST_ATTRIBUTION = 250
_WRAPS_AT = 60
_ENDINGS = (":", "：", " wrote", " wrote.", "...", "…", ">")

_BANNER = re.compile(
    r"[-_=*‐—]{2,} ?(?:(?:original|forwarded|reply|replied|quoted) (?:message|e?-?mail|text)"
    r"|original|forwarded by .*|(?:ursprüngliche|weitergeleitete|original)[- ]?nachricht"
    r"|(?:message|e?-?mail) (?:d['’]origine|original|transféré)|mensaje (?:original|reenviado)"
    r"|mensagem (?:original|encaminhada)|messaggio (?:originale|inoltrato)"
    r"|(?:oorspronkelijk|origineel|doorgestuurd) bericht|(?:ursprungligt|original) ?meddelande"
    r"|oprindelig meddelelse|opprinnelig melding|alkuperäinen viesti|původní (?:zpráva|e-mail)"
    r"|oryginalna wiadomość|wiadomość oryginalna|eredeti üzenet|orijinal (?:mesaj|ileti)"
    r"|(?:исходное|пересылаемое|перенаправленное) сообщение|原始邮件|原始郵件|回复的原邮件"
    r"|元のメッセージ|転送メッセージ|원본 (?:메시지|메일)) ?[-_=*‐—]{2,}"
    r"|(?:begin forwarded message|anfang der weitergeleiteten nachricht|début du message "
    r"(?:réexpédié|transféré)|inicio del mensaje reenviado|inizio messaggio inoltrato) ?:$",
    re.IGNORECASE,
)
_FROM = (
    "from|von|de|da|van|från|fra|frá|od|lähettäjä|feladó|kimden|de la|expéditeur|от|от кого|від"
    "|από|מאת|من|发件人|寄件者|寄件人|差出人|送信者|보낸 ?사람"
)
_OTHER_FIELDS = (
    "sent|date|to|cc|bcc|subject|reply-to|importance|sent by|gesendet|datum|an|betreff|kopie"
    "|antwort an|envoyé|envoyé le|à|a|pour|objet|sujet|répondre à|enviad[oa](?: el| em)?|fecha"
    "|para|asunto|assunto|data|inviato|oggetto|verzonden|aan|onderwerp|skickat|till|ämne|sendt|dato"
    "|til|emne|lähetetty|vastaanottaja|aihe|wysłano|do|temat|odesláno|komu|předmět|elküldve|címzett"
    "|tárgy|gönderildi|tarih|kime|konu|trimis|către|subiect|отправлено|дата|кому|копия|тема"
    "|надіслано|στάλθηκε|προς|θέμα|נשלח|אל|נושא|发送时间|时间|日期|收件人|抄送|主题|收件者|主旨|寄件日期"
    "|送信日時|日時|宛先|件名|보낸 ?날짜|날짜|받는 ?사람|제목"
)
_FIELD = re.compile(rf"\*?(?:({_FROM})|{_OTHER_FIELDS}) ?\*?[:：]", re.IGNORECASE)
_WROTE = re.compile(
    r"\b(?:wrote|writes|schrieb|a écrit|escribió|escreveu|ha scritto|schreef|skrev|kirjoitti"
    r"|napisał|pisze|napsal|napísal|írta|a scris|yazdı|va escriure|menulis|đã viết|написал|пишет"
    r"|пише|έγραψε|כתב|كتب)|写道|寫道|書きました|のメッセージ|のメール|작성",
    re.IGNORECASE,
)
_DATE = re.compile(r"\d:\d\d|\b(?:19|20)\d\d\b|\d[./-]\d\d?[./-]\d")
_DATE_OPENING = re.compile(
    r"[-\s]*(?:(?:On|Am|Le|El|Em|Il|Op|Den|På|W dniu|Dnia|Dne|Vào|Pada|At|Στις)\b|在"
    r"|\d{4} ?[-/年년]|\d\d?[./]\d\d?[./]\d|\w{2,4}\.?, \d)"
)
_ADDRESS = re.compile(r"\w@\w")
_QUOTING = re.compile(r"(?:Quoting|Zitat von|Citando|Citeren|Citerar|Cytowanie|Цитирую) .*:")
_ONLY_NAME = re.compile(
    r"(?!(?:As|I|You|We|He|She|They|Say|Wie|Ich|Du)\b)\w[a-z]\S*(?: \S+){1,4} ?:"
)
_NOTES_FIELDS = ({"To", "An", "A"}, {"cc", "Kopie"}, {"Subject", "Thema", "Objet"})


def header_length(lines: Sequence[str]) -> int:
    """How many of these stripped lines, counted from the first, introduce a quotation."""
    if _BANNER.match(lines[0]):
        return 1
    return _field_block(lines) or _attribution(lines) or _notes_block(lines)


def _field_block(lines: Sequence[str]) -> int:
    """Outlook's From, Sent, To and Subject, in any order."""
    if not _FIELD.match(lines[0]):
        return 0
    fields = length = 0
    has_from = False
    for index, line in enumerate(lines):
        field = _FIELD.match(line)
        if index > length + 2 or (field and field[1] and has_from):
            break
        if field:
            fields += 1
            has_from = has_from or bool(field[1])
            length = index + 1
    if not has_from or fields < (2 if _ADDRESS.search(" ".join(lines[:2])) else 3):
        return 0
    wrapped = len(lines[length - 1]) >= _WRAPS_AT and list(lines[length + 1 : length + 2]) == [""]
    return length + wrapped


def _attribution(lines: Sequence[str]) -> int:
    """A line such as "On 5 May 2027, Ann wrote:", which may be wrapped over three."""
    dated = bool(_DATE_OPENING.match(lines[0]))
    may_wrap = dated or "<" in lines[0]
    begun = may_wrap and (_DATE.search(lines[0]) or _WROTE.search(lines[0]))
    for length, line in enumerate(lines[: 3 if may_wrap else 1], start=1):
        text = " ".join(lines[:length]).rstrip("- ")
        if not line or len(text) > _LONGEST_ATTRIBUTION:
            break
        if length > 1 and (_DATE_OPENING.match(line) or not (begun or _WROTE.match(line))):
            break
        if text.endswith(_ENDINGS) and _is_attribution(text, dated):
            return length
    return 0


def _is_attribution(text: str, dated: bool) -> bool:
    wrote, address, date = (bool(mark.search(text)) for mark in (_WROTE, _ADDRESS, _DATE))
    if text.endswith(">"):  # Gmail once gave only the date and the sender.
        return text[0].isdigit() and dated and address
    if not text.endswith((":", "：", " wrote")):
        return wrote and date and (dated or address)
    short = _ONLY_NAME.fullmatch(text) and (text.endswith(">:") or _WROTE.search(text[-12:]))
    sender_and_date = address and date and (dated or ">" in text)
    return (wrote and (address or date)) or bool(
        sender_and_date or short or _QUOTING.fullmatch(text)
    )


def _notes_block(lines: Sequence[str]) -> int:
    """Lotus Notes puts the sender and the date, and then field names on lines of their own."""
    if not all(names.intersection(lines) for names in _NOTES_FIELDS):
        return 0
    dates = [bool(_DATE.search(line)) for line in lines[1:3]]
    if not (dates[0] or (dates[1] and _ADDRESS.search(lines[0]))):
        return 0
    return 1 + next(index for index, line in enumerate(lines) if line in _NOTES_FIELDS[-1])
