"""Showing a serial day as a date or a time. Names of months and days are English."""

import re
from datetime import datetime, timedelta

from babel import Locale

_DATE_TOKEN = re.compile(r"y+|m+|d+|h+|s+|e+|am/pm|a/p|\[(?:h+|m+|s+)\]", re.IGNORECASE)
_SYSTEM_DATE = re.compile(r"\[\$-(?:F800|x-sysdate)\]", re.IGNORECASE)
_SECONDS = {"h": 3600, "m": 60, "s": 1}
_DAY_ZERO = datetime(1899, 12, 30)
_DAYS_TO_1904 = 1462
_LAST_DAY = 2_957_000


def is_date_token(token: str) -> bool:
    return _DATE_TOKEN.fullmatch(token) is not None


def serial_day(iso_date: str, *, from_1904: bool = False) -> float:
    moment = datetime.fromisoformat(iso_date).replace(tzinfo=None)
    return (moment - _DAY_ZERO) / timedelta(days=1) - _DAYS_TO_1904 * from_1904


def show_date(serial: float, pieces: list[tuple[str, str]], from_1904: bool) -> str | None:
    """`pieces` are a format's tokens, each with its text as a literal. None if it is no date."""
    if not 0 <= serial <= _LAST_DAY:
        return None
    seconds = round(serial * 86400)
    # Excel counts a 29 February 1900, which never was.
    moment = _DAY_ZERO + timedelta(_DAYS_TO_1904 if from_1904 else serial < 60, seconds)
    if any(_SYSTEM_DATE.fullmatch(token) for token, _ in pieces):
        return f"{moment:%Y-%m-%d}"
    fields = [token.lower() for token, _ in pieces if is_date_token(token)]
    letters = ["", *(field.lstrip("[")[0] for field in fields), ""]
    twelve_hours = "a" in letters
    shown = []
    position = 0
    for token, literal in pieces:
        if not is_date_token(token):
            shown.append("" if token.lower().startswith("g") else literal)  # g is an era's name
            continue
        field = fields[position]
        position += 1
        if field[0] == "[":
            shown.append(str(seconds // _SECONDS[field[1]]).zfill(len(field) - 2))
        elif field in ("m", "mm") and (
            letters[position - 1] == "h" or letters[position + 1] == "s"
        ):
            shown.append(str(moment.minute).zfill(len(field)))
        else:
            shown.append(_show_field(field, moment, twelve_hours))
    return "".join(shown)


def _show_field(field: str, moment: datetime, twelve_hours: bool) -> str:
    letter, length = field[0], len(field)
    if letter == "a":
        return ("AM" if moment.hour < 12 else "PM")[: length // 2]
    if letter in "ye":
        return str(moment.year)[2:] if letter == "y" and length <= 2 else str(moment.year)
    if letter in "md" and length > 2:
        names = Locale("en").months if letter == "m" else Locale("en").days
        name: str = names["format"]["wide"][moment.month if letter == "m" else moment.weekday()]
        return {3: name[:3], 5: name[0]}.get(length, name)
    hour = (moment.hour % 12 or 12) if twelve_hours else moment.hour
    number = {"m": moment.month, "d": moment.day, "h": hour, "s": moment.second}[letter]
    return str(number).zfill(min(length, 2))
