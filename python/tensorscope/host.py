"""The functions of js/python/host.ts. Each answers with an eager tensor's handle, or with JSON."""

from collections.abc import Buffer, Callable

import _tensorscope_host as _js

type Answer = int | str

root: Callable[[str], int] = _js.root
release: Callable[[int, int], None] = _js.release
get: Callable[[int, str], Answer] = _js.get
assign: Callable[[int, str, str], Answer] = _js.set
call: Callable[[int, str], Answer] = _js.call
call_method: Callable[[int, str, int, str], Answer] = _js.callMethod
construct: Callable[[int, str], Answer] = _js.construct
call_with_one: Callable[[int, int], Answer] = _js.callWithOne
call_with_two: Callable[[int, int, int], Answer] = _js.callWithTwo
call_with_number: Callable[[int, int, float, bool, int], Answer] = _js.callWithNumber
send_blob: Callable[[Buffer], int] = _js.sendBlob
receive_blob: Callable[[int, bytearray], None] = _js.receiveBlob


class Handle:
    """Holds a JavaScript object. `_receipts` counts how often its handle has arrived."""

    _handle = 0
    _receipts = 1

    def __del__(self) -> None:
        if handle := self._handle:
            release(handle, self._receipts)
