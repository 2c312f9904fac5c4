from django.db import models


class PublicBoards(models.Model):
    """Anyone may read this club's seasons and ratings. Without a row, only the club may."""

    club = models.UUIDField(primary_key=True)
