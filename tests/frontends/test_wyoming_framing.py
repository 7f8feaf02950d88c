import contextlib
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from wyoming.event import Event, read_event, write_event

from utterd.frontends.wyoming.framing import EventDecoder, ProtocolError, encode_event

events = st.builds(
    Event,
    st.text(),
    st.dictionaries(st.text(), st.text() | st.integers(), max_size=3),
    st.none() | st.binary(min_size=1),
)


def decode(data, size, **limits):
    decoder, decoded = EventDecoder(**limits), []
    for start in range(0, len(data), size):
        decoder.feed(data[start : start + size])
        decoded += iter(decoder.next_event, None)
    return decoded


@given(st.lists(events, max_size=4), st.integers(1, 80))
def test_reads_what_the_library_writes_however_it_is_cut(sent, size):
    wire = io.BytesIO()
    for event in sent:
        write_event(event, wire)
    assert decode(wire.getvalue(), size) == sent


@given(events)
def test_the_library_reads_what_we_write(event):
    assert read_event(io.BytesIO(encode_event(event))) == event


@given(events, st.integers(0, 60), st.binary(max_size=4))
def test_damage_is_a_protocol_error_or_nothing(event, place, junk):
    wire = encode_event(event)
    with contextlib.suppress(ProtocolError):
        assert all(
            isinstance(e.data, dict) for e in decode(wire[:place] + junk + wire[place + 1 :], 7)
        )


def test_inline_data_crlf_and_blank_lines():
    wire = b'\r\n{"type": "x", "data": {"a": 1, "b": 1}, "data_length": 8}\r\n{"b": 2}'
    assert decode(wire, 5) == [Event("x", {"a": 1, "b": 2})]


@pytest.mark.parametrize(
    ("wire", "cause"),
    [
        (b"GET / HTTP/1.1\r\n", "JSON object"),
        (b"[1]\n", "JSON object"),
        (b"\xff\xfe\n", "UTF-8"),
        (b"{}\n", "type"),
        (b'{"type": "x", "data": 3}\n', "data"),
        (b'{"type": "x", "data_length": "3"}\n', "whole numbers"),
        (b'{"type": "x", "data_length": -1}\n', "whole numbers"),
        (b'{"type": "x", "data_length": 2}\n[]', "JSON object"),
        (b'{"type": "x", "payload_length": 1000000000000}\n', "more than"),
        pytest.param(b"[" * 100_000 + b"\n", "nested|JSON object", id="deep"),
        pytest.param(b"x" * 1_100_000, "header is over", id="endless"),
    ],
)
def test_refusals_name_their_cause(wire, cause):
    with pytest.raises(ProtocolError, match=cause):
        decode(wire, 4096)
