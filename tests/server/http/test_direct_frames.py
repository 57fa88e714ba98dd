import asyncio
import socket

from ludo.server.http.direct_frames import send_at_once


def test_a_frame_goes_straight_out_until_the_writing_side_is_shut():
    async def send_twice(ours):
        transport, _ = await asyncio.get_running_loop().create_connection(asyncio.Protocol, sock=ours)
        scope = {"state": {"transport": transport}}
        before = send_at_once(scope, "one")
        transport.write_eof()
        after = send_at_once(scope, "two")
        transport.close()
        return before, after

    ours, theirs = socket.socketpair()
    with theirs:
        assert asyncio.run(send_twice(ours)) == (True, False)
        assert theirs.recv(100) == b"\x81\x03one"
