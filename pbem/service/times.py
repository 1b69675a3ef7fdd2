"""Durations, dates and time zones, as players type and read them."""

import re
from datetime import UTC, date, datetime, time, timedelta
from difflib import get_close_matches
from zoneinfo import ZoneInfo, available_timezones

from pbem.engine.orders import Refused
from pbem.engine.wording import counted

_UNITS = {"weeks": 604800, "days": 86400, "hours": 3600, "minutes": 60, "seconds": 1}
_SHORT_UNITS = {"hrs": 3600, "hr": 3600, "mins": 60, "secs": 1}
_SPAN = r"(\d{1,6}(?:\.\d+)?)\s*([a-z]+)\s*"
_MONTHS = "january february march april may june july august september october november december"
_DATE_FORMS = "Write it as 2027-01-05, 5 Jan or Jan 5."
_LONGEST = timedelta(days=366)


def read_duration(text: str) -> timedelta:
    """Raise ValueError unless it is like 72h, 3 days or 1d12h."""
    text = text.lower().strip(" +.")
    spans = re.findall(_SPAN, text) if re.fullmatch(f"(?:{_SPAN}){{1,5}}", text) else []
    seconds = [float(count) * _unit(word) for count, word in spans]
    if text != "0" and (not spans or not all(_unit(word) for _, word in spans)):
        raise ValueError("Write a number and a unit, such as 72h, 3d or 90m")
    if sum(seconds) > _LONGEST.total_seconds():
        raise ValueError("It can be a year at most")
    return timedelta(seconds=round(sum(seconds)))


def _unit(word: str) -> int:
    starting = (seconds for name, seconds in _UNITS.items() if name.startswith(word))
    return _SHORT_UNITS.get(word) or next(starting, 0)


def spell_duration(span: timedelta) -> str:
    seconds = int(span.total_seconds())
    name = next(name for name in list(_UNITS)[1:] if seconds % _UNITS[name] == 0)
    return counted(seconds // _UNITS[name], name.removesuffix("s"))


def spell_time(moment: datetime, zone: str) -> str:
    local = moment.astimezone(ZoneInfo(zone))
    return f"{local:%a} {local.day} {local:%b %H:%M %Z}"


def read_zone(text: str) -> str:
    """A zone's proper name, from that name in any case, its city, or UTC+2."""
    typed = text.lower().strip(" .").replace(" ", "_")
    if offset := re.fullmatch(r"(?:utc|gmt)?_?([+-])_?0?(\d{1,2})(?::?00)?", typed):
        # The Etc zones count the other way round.
        typed = f"etc/gmt{'-' if offset[1] == '+' else '+'}{offset[2]}"
    zones = sorted(available_timezones() - {"localtime", "Factory"})
    known = {zone.lower().rpartition("/")[2]: zone for zone in zones if "Etc/" not in zone}
    known |= {zone.lower(): zone for zone in zones}
    if typed in known:
        return known[typed]
    near = [known[name] for name in get_close_matches(typed, known, 1, 0.8)] or ["Europe/Berlin"]
    legal = f"Name the nearest big city, as in: SET TIMEZONE {near[0]}"
    raise Refused(f'There is no time zone "{text}".', legal=legal)


def read_moment(text: str, now: datetime, zone: str) -> datetime:
    """A date with an optional time of day, in UTC. A date alone means the end of that day."""
    here = ZoneInfo(zone)
    try:
        if re.fullmatch(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d\S*", text := text.upper().strip(" .")):
            moment = datetime.fromisoformat(text)
            return (moment if moment.tzinfo else moment.replace(tzinfo=here)).astimezone(UTC)
        found = re.fullmatch(r"(.*?)(?:,?\s+(?:AT\s+)?(\d\d?):(\d\d))?", text)
        assert found
        hour = time(int(found[2]), int(found[3])) if found[2] else time(23, 59)
        day = _read_date(found[1], now.astimezone(here).date())
        return datetime.combine(day, hour, here).astimezone(UTC)
    except (ValueError, OverflowError):
        raise Refused(f'"{text}" is not a date that the judge knows.', legal=_DATE_FORMS) from None


def _read_date(text: str, today: date) -> date:
    text = re.sub(
        r"(?<=\d)(st|nd|rd|th)\b|^(mon|tue|wed|thu|fri|sat|sun)\w*|\bof\b", "", text.lower()
    )
    words = re.findall(r"\d+|[a-z]+", text)
    if len(words) == 3 and len(words[0]) == 4 and all(map(str.isdigit, words)):
        return date(*map(int, words))
    first, second, *year = words
    day, month = _day_and_month(first, second)
    if year:
        (digits,) = year
        return date(int(f"20{digits}" if len(digits) == 2 else digits), month, day)
    # A day just gone is more likely a slip than a date nearly a year ahead.
    earliest = today - timedelta(days=60)
    is_past = (month, day) < (earliest.month, earliest.day)
    return date(earliest.year + 1 if is_past else earliest.year, month, day)


def _day_and_month(first: str, second: str) -> tuple[int, int]:
    months = _MONTHS.split()
    for day, name in ((first, second), (second, first)):
        for month, full in enumerate(months, 1):
            if len(name) > 2 and full.startswith(name):
                return int(day), month
    one, other = int(first), int(second)
    if one != other and 0 < one <= 12 and 0 < other <= 12:
        ways = f"{one} {months[other - 1][:3].title()} or {other} {months[one - 1][:3].title()}"
        raise Refused(
            f"Does {one}/{other} mean {ways}?", legal="Send it again with the month's name."
        )
    return (one, other) if other <= 12 else (other, one)
