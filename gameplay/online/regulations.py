"""The limits of an online table's settings, and its fixed greetings."""

from frame.phrases import phrase

USUAL_SECONDS = 60
# For each decision, the least and the most.
SECONDS = (5, 600)
LONGEST_WAIT = 24 * 60 * 60

GREETINGS = {
    "hello": phrase("Hello, everybody!"),
    "well_played": phrase("Well played!"),
    "thanks": phrase("Thank you!"),
    "thinking": phrase("One moment, I am thinking."),
    "sorry": phrase("Sorry to keep you waiting."),
    "goodbye": phrase("Good game. Until next time!"),
}
