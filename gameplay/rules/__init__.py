"""The record format and the games. Pure: no Django, no I/O, no clock, no global random."""
