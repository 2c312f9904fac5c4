"""Cleaning a person's details, and their limits."""

import re
from unicodedata import normalize

from django.utils import timezone

from clubs.models import LONGEST_NAME, LONGEST_NUMBER, LONGEST_PHONE, LONGEST_TITLE, Sex
from clubs.names.details import Details
from frame.phrases import phrase, quoted
from frame.refusals import Refused
from frame.text_input import clean_line

EARLIEST_YEAR = 1900
LONGEST_HEADING = 30
LONGEST_EXTRA = 200
MOST_COLUMNS = 30


def clean_details(given: Details) -> Details:
    """As they will be stored, or refused. It needs no database, so a preview can call it."""
    details = given.copy()
    if "name" in given or "person" not in given:
        details["name"] = clean_line(given.get("name", ""), LONGEST_NAME)
    if "number" in given:
        details["number"] = _optional(normalize("NFKC", given["number"]), LONGEST_NUMBER)
    if "unit" in given:
        details["unit"] = _optional(given["unit"], LONGEST_TITLE)
    if "phone" in given:
        details["phone"] = _phone(given["phone"])
    if "extra" in given:
        details["extra"] = {
            clean_line(heading, LONGEST_HEADING): _optional(value, LONGEST_EXTRA)
            for heading, value in given["extra"].items()
        }
    if given.get("sex", "") not in ("", *Sex.values):
        raise Refused("bad_sex", phrase("The sex is male, female, or left empty."))
    born, this_year = given.get("birth_year"), timezone.localdate().year
    if born is not None and not EARLIEST_YEAR <= born <= this_year:
        cause = phrase(
            "A birth year is from %(first)s to %(last)s.", first=EARLIEST_YEAR, last=this_year
        )
        raise Refused("bad_year", cause)
    for day in (given.get("joined"), given.get("left")):
        if day and day.year < EARLIEST_YEAR:
            cause = phrase("The date %(day)s is too early. Write its year in full.", day=day)
            raise Refused("bad_date", cause)
    return details


def check_dates(details: Details) -> None:
    joined, left = details.get("joined"), details.get("left")
    if joined and left and left < joined:
        cause = phrase("%(name)s can't have left before joining.", name=details["name"])
        raise Refused("bad_date", cause)


def _phone(typed: str) -> str:
    """Free text, since people note two numbers or whose phone it is. One number loses its gaps."""
    phone = _optional(normalize("NFKC", typed), LONGEST_PHONE)
    if phone and not any(char.isdigit() for char in phone):
        raise Refused("bad_phone", phrase("“%(text)s” is no phone number.", text=quoted(phone)))
    return re.sub("[ -]", "", phone) if re.fullmatch(r"1([ -]?\d){10}", phone) else phone


def _optional(text: str, longest: int) -> str:
    return clean_line(text, longest) if text.strip() else ""
