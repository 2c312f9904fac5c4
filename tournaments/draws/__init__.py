"""Seat draws. Pure: the same request gives the same tables on any machine."""
