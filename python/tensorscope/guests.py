"""What JavaScript calls in Python. js/python/guest.ts is the other half."""

from . import codec
from .autograph import in_traces


def call(guest: int, args: str) -> str:
    try:
        result = in_traces(codec.guests[guest])(*codec.decode(args))
        _unread[:] = [result]
        return codec.dumps(codec.encode(result, as_tensor=True))
    except BaseException as exception:
        return codec.dumps({"$": "raised", "message": str(exception), "exception": codec.encode_guest(exception)})


_unread: list[object] = []
"""The latest result, whose handles must outlive the call until JavaScript has read them."""


def forget(guest: int) -> None:
    codec.guests.pop(guest, None)
