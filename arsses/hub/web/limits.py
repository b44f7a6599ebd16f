"""What one client may send, and how the rest is refused."""

from time import monotonic

MOST_FRAME_BYTES = 1 << 20
MOST_FRAME_PIXELS = 1920 * 1080
SHORTEST_SIDE, LONGEST_SIDE = 120, 1920  # of a frame
MOST_MESSAGE_BYTES = 64 << 10
FRAMES_A_SECOND = 30
MESSAGES_A_SECOND = 120
JOINS_A_SECOND = 5  # from one address
MOST_IN_FLIGHT = 8  # requests on one socket
MOST_SOCKETS = 6  # of one phone: it needs two, and those that Wi-Fi dropped take a while to close
MOST_SEATS = 8
MOST_GUESTS = 24  # wands and fixed cameras included
LONGEST_NAME = 16
SLOWEST_REQUEST_S = 10.0


class Refusal(Exception):
    """A request that is not served: its HTTP status, and a line for the person who sent it."""

    def __init__(self, status: int, reason: str) -> None:
        super().__init__(status, reason)
        self.status, self.reason = status, reason


class Allowance:
    """So many events a second, with two seconds' worth in hand for what a stall has bunched up."""

    def __init__(self, rate: float) -> None:
        self._rate, self._left, self._counted = rate, 2.0 * rate, monotonic()

    def spend(self) -> None:
        now = monotonic()
        self._left, self._counted = min(self._left + (now - self._counted) * self._rate, 2 * self._rate), now
        if self._left < 1:
            raise Refusal(429, f"Too many requests: send at most {self._rate:g} a second.")
        self._left -= 1
