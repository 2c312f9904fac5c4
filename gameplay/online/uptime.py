"""Whether this process has been serving its tables without a break.

While it was stopped, asleep or without its database, nobody can have been playing. A jump of the
computer's clock looks the same.
"""

# The timers confirm ten times as often.
GAP_SECONDS = 5


class Uptime:
    def __init__(self) -> None:
        # When the tables' clocks were last known to be right. None where no timers run.
        self.confirmed: float | None = None

    def interrupt(self) -> None:
        self.confirmed = 0

    def is_interrupted(self, now: float) -> bool:
        return self.confirmed is not None and abs(now - self.confirmed) > GAP_SECONDS


uptime = Uptime()
