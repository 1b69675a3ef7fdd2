"""Durations, dates and time zones, as players type and read them."""

import re
from calendar import month_abbr
from datetime import UTC, datetime, timedelta
from difflib import get_close_matches
from zoneinfo import ZoneInfo, available_timezones

from pbem.engine.orders import Refused
from pbem.engine.wording import counted

_UNITS = {"weeks": 604800, "days": 86400, "hours": 3600, "minutes": 60, "seconds": 1}
_SHORT_UNITS = {"hrs": 3600, "hr": 3600, "mins": 60, "secs": 1}
_SPAN = r"(\d{1,6}(?:\.\d+)?)\s*([a-z]+)\s*"
_DATE_FORMS = "Write it as 2027-01-05, 5 Jan, 5 Jan 6pm or Monday."
_BEFORE_A_WEEKDAY = re.compile(r"(?i)^(?:next|this|coming) (?=mon(?!th)|tue|wed|thu|fri|sat|sun)")
_LONGEST_DATE = 60
_JUST_GONE = timedelta(days=60)
_LONGEST = timedelta(days=366)


def read_duration(text: str) -> timedelta:
    """Raise ValueError unless it is like 72h, 3 days or 1d12h."""
    text = re.sub(r"^(?:an?|one) ", "1 ", text.lower().strip(" +."))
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


def spell_zone(zone: str) -> str:
    """A zone's name, but UTC+2 for Etc/GMT-2, whose sign is the other way round."""
    return zone.replace("Etc/GMT-", "UTC+").replace("Etc/GMT+", "UTC-")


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


def read_date(text: str, now: datetime) -> datetime:
    """Read a date as people write it, with or without a time. A date alone means its end.

    `now` is in the writer's zone. The result has no zone unless the text gives one.
    """
    from dateparser import DateDataParser  # It is slow to import, and few mails have a date.

    typed = text.strip(" .")
    _ask_if_ambiguous(typed)
    base = now.replace(tzinfo=None)
    parser = DateDataParser(
        languages=["en"],
        settings={
            "RELATIVE_BASE": base,
            "PREFER_DATES_FROM": "future",
            "RETURN_TIME_AS_PERIOD": True,
            "TIMEZONE": "UTC",
            "PARSERS": ["relative-time", "absolute-time"],
        },
    )
    found = parser.get_date_data(_BEFORE_A_WEEKDAY.sub("", typed[:_LONGEST_DATE]))
    moment: datetime | None = found.date_obj
    if moment is None or found.period not in ("time", "day", "week"):
        raise Refused(f'"{text}" is not a date that the judge knows.', legal=_DATE_FORMS)
    if found.period != "time" and not re.search(r"(?i)hour|minute", typed):
        moment = moment.replace(hour=23, minute=59, second=0, microsecond=0)
    ahead = moment.replace(tzinfo=None) - base
    if ahead > _LONGEST:
        raise Refused(f'"{text}" is more than a year from now.', legal=_DATE_FORMS)
    if ahead > _LONGEST - _JUST_GONE and not re.search(r"\d{4}", typed):
        return moment - timedelta(days=365)  # A day just gone is more likely a slip.
    return moment


def in_zone(moment: datetime, zone: str) -> datetime:
    """Give a typed date in UTC. One with no zone of its own is in this one."""
    return (moment if moment.tzinfo else moment.replace(tzinfo=ZoneInfo(zone))).astimezone(UTC)


def _ask_if_ambiguous(text: str) -> None:
    """Refuse a date such as 5/1, whose day and month could be either way round."""
    found = re.search(r"(?<![\d:/.-])(\d\d?)[/.-](\d\d?)(?![\d:]| ?[ap]m)", text, re.I)
    if found is None or re.search(rf"(?i){'|'.join(month_abbr[1:])}", text):
        return
    one, other = int(found[1]), int(found[2])
    if one != other and 0 < one <= 12 and 0 < other <= 12:
        ways = f"{one} {month_abbr[other]} or {other} {month_abbr[one]}"
        legal = "Send it again with the month's name."
        raise Refused(f"Does {one}/{other} mean {ways}?", legal=legal)
