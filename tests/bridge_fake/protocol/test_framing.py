from io import BytesIO

import pytest

from bridge_fake.protocol.framing import MalformedFrame, frame, read_frame


def test_the_length_is_four_little_endian_bytes():
    assert frame(b"x" * 258)[:5] == b"\x02\x01\x00\x00x"


def test_frames_from_empty_to_one_mebibyte_are_read_in_turn():
    bodies = [b"", b"x" * 1_048_576, b"{}"]
    stream = BytesIO(b"".join(map(frame, bodies)))
    assert [read_frame(stream.read) for _ in range(4)] == [*bodies, None]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\xff\xff\xff\xff", "not -1"),
        (b"\x01\x00\x10\x00", "not 1048577"),
        (b"\x01", "length"),
        (b"\x02\0\0\0x", "1 of"),
    ],
)
def test_a_bad_length_or_a_cut_frame_is_malformed(data, cause):
    with pytest.raises(MalformedFrame, match=cause):
        read_frame(BytesIO(data).read)
