from django.db import models

# The topic of a club's reviewed hands.
REVIEWS = "reviews"


class Review(models.Model):
    """A kept `HandReview`. It names nobody, and may be dropped at any time."""

    # A digest of the play and of the bot's revision.
    key = models.CharField(max_length=64, unique=True)
    packed = models.BinaryField()


class ReviewedHand(models.Model):
    """What a review found in one hand of a match. It goes by seat, and so names nobody."""

    # As events write it.
    hand = models.CharField(max_length=36, primary_key=True)
    match = models.UUIDField(db_index=True)
    club = models.UUIDField()
    # The length of the match's stream then. Later events may outdate the row.
    seq = models.PositiveIntegerField()
    # For each seat of the match: where its player sat in this hand, and that seat's `SeatTally`.
    tallies = models.JSONField()
