"""A new tournament that fits its players, hours and volunteers, or follows an earlier one."""
