"""The bands in which reports give ages, so that none tells a year of birth."""

from bisect import bisect_right

from frame.phrases import phrase

# By the age that somebody reaches in the year.
AGE_BANDS = {
    "under_18": phrase("Under 18"),
    "18_to_44": phrase("18–44"),
    "45_to_59": phrase("45–59"),
    "60_to_69": phrase("60–69"),
    "70_to_79": phrase("70–79"),
    "from_80": phrase("80 and over"),
    "unknown": phrase("Not known"),
}
_BANDS_BEGIN = (18, 45, 60, 70, 80)


def band_of(age: int | None) -> str:
    return "unknown" if age is None else [*AGE_BANDS][bisect_right(_BANDS_BEGIN, age)]
