"""The kinds of costly decision."""

from frame.phrases import phrase

MISTAKES = {
    "slower": phrase("Slower to wait"),
    "fewer_waits": phrase("Fewer or harder waits"),
    "smaller_win": phrase("Gave up hu or a pattern"),
    "ate": phrase("Ate when passing was better"),
    "passed": phrase("Passed when eating was better"),
    "dangerous": phrase("A dangerous discard"),
    "loose": phrase("Loose defence"),
    "declined_win": phrase("Declined a win"),
}
