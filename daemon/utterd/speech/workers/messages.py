"""What the daemon and a worker process say to each other: length-prefixed MessagePack."""

import struct

import msgspec

from utterd.engines.protocol import Timing, Traits, Utterance

LENGTH = struct.Struct("<I")


class Load(msgspec.Struct, tag=True, frozen=True):
    """The first command. Answered by `Ready` or `Failed`."""

    engine: str
    folder: str
    threads: int | None
    device: str


class Prompt(msgspec.Struct, frozen=True):
    """Says which voice a worker is to prepare."""

    folder: str
    version: str
    """Changes when the files do, so that a worker does not go on with the old ones."""
    speaker: str | None


Prompts = tuple[tuple[Prompt, float], ...]
"""The parts of a mix, each with its share. A plain voice is one part with a share of 1."""


class Begin(msgspec.Struct, tag=True):
    """Start an utterance. This and each `Continue` get one `Step` or `Failed`."""

    job: int
    prompts: Prompts
    utterance: Utterance


class Transcribe(msgspec.Struct, tag=True):
    """Ask for an utterance's phonemes. Answered by `Phonemes` or `Failed`."""

    job: int
    prompts: Prompts
    utterance: Utterance


class Continue(msgspec.Struct, tag=True):
    job: int


class Drop(msgspec.Struct, tag=True):
    """Forget an utterance, even in the middle of a step. Answered by a last `Step`."""

    job: int


class Loading(msgspec.Struct, tag=True):
    """Says which device was chosen, so that it is known even if the load then crashes."""

    device: str


class Ready(msgspec.Struct, tag=True):
    traits: Traits


class Step(msgspec.Struct, tag=True):
    job: int
    samples: bytes = b""
    timing: Timing | None = None
    finished: bool = False
    work_seconds: float = 0.0
    """About how long the CPU would have taken over it with nothing else to do."""


class Phonemes(msgspec.Struct, tag=True):
    job: int
    pieces: list[str]


class Failed(msgspec.Struct, tag=True):
    job: int
    reason: str
    in_a_file: bool = False
    """Whether the failure was in reading a file, in which case the device is not to blame."""


Command = Load | Begin | Transcribe | Continue | Drop
Reply = Loading | Ready | Step | Phonemes | Failed

LOAD_JOB = 0

commands: msgspec.msgpack.Decoder[Command] = msgspec.msgpack.Decoder(Command)
replies: msgspec.msgpack.Decoder[Reply] = msgspec.msgpack.Decoder(Reply)


def encode(message: Command | Reply) -> bytes:
    body = msgspec.msgpack.encode(message)
    return LENGTH.pack(len(body)) + body
