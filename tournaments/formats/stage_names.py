"""What people call a stage."""

from frame.phrases import Phrase, phrase
from tournaments.domain.regulations import Regulations
from tournaments.formats.registry import FORMATS


def stage_name(rules: Regulations, stage: int) -> Phrase:
    """By its place among the stages, counted from 0."""
    last = len(rules.stages) - 1
    # Such a stage holds the semi-final and the final itself.
    is_long = FORMATS[rules.stages[last].kind].has_own_final
    if not last:
        return phrase("Main event")
    if not stage:
        return phrase("Preliminaries")
    if stage == last:
        return phrase("Final stage") if is_long else phrase("Finals")
    if stage == last - 1 and not is_long:
        return phrase("Semi-finals")
    if last - (not is_long) == 2:
        return phrase("Intermediate stage")
    return phrase("Intermediate stage %(number)s", number=stage)
