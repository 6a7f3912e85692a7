"""An .mcap file. One without an index is read through an indexed copy of its whole records."""

import logging
import struct
from collections.abc import Collection, Iterator
from contextlib import suppress
from io import BytesIO
from pathlib import Path

from mcap.data_stream import ReadDataStream
from mcap.exceptions import McapError
from mcap.opcode import Opcode
from mcap.reader import SeekingReader
from mcap.records import Channel, Chunk, Message, Schema
from mcap.stream_reader import get_chunk_data_stream, read_magic
from mcap.summary import Summary
from mcap.writer import CompressionType, Writer
from zstandard import ZstdError

from csl_ros.datasets.bag_storage.topic import RecordedMessage, RecordedTopic

# lz4 raises RuntimeError.
MCAP_FAULTS = (McapError, ZstdError, struct.error, RuntimeError, KeyError, ValueError)

_log = logging.getLogger(__name__)
_END = b"\x89MCAP0\r\n"


class McapFile:
    def __init__(self, path: Path, scratch: Path) -> None:
        summary = _summary(path) if (is_finished := _is_finished(path)) else None
        if not (summary and summary.chunk_indexes and summary.channels and summary.schemas):
            count = _copy_whole_records(path, copy := scratch / "indexed.mcap")
            if not is_finished:
                _log.warning("%s was cut off; reading its %d whole messages", path, count)
            path, summary = copy, _summary(copy)
        assert summary
        self._topics = {
            number: _topic(channel, summary.schemas.get(channel.schema_id))
            for number, channel in summary.channels.items()
        }
        self.topics = self._topics.values()
        self._stream = path.open("rb")

    def messages(self, names: Collection[str]) -> Iterator[RecordedMessage]:
        reader = SeekingReader(self._stream, validate_crcs=True)
        for _, channel, message in reader.iter_messages(names):
            yield RecordedMessage(self._topics[channel.id], message.log_time, message.data)

    def close(self) -> None:
        self._stream.close()


def _is_finished(path: Path) -> bool:
    with path.open("rb") as stream:
        stream.seek(max(0, path.stat().st_size - len(_END)))
        return stream.read() == _END


def _summary(path: Path) -> Summary | None:
    with path.open("rb") as stream:
        return SeekingReader(stream).get_summary()


def _topic(channel: Channel, schema: Schema | None) -> RecordedTopic:
    return RecordedTopic(
        name=channel.topic,
        type=schema.name if schema else "",
        serialization=channel.message_encoding,
        definition=schema.data.decode(errors="replace") if schema else "",
        type_hash=channel.metadata.get("topic_type_hash", ""),
        qos=channel.metadata.get("offered_qos_profiles", ""),
    )


def _copy_whole_records(path: Path, copy: Path) -> int:
    """Returns the number of messages."""
    schemas, channels, count = {0: 0}, dict[int, int](), 0
    with path.open("rb") as source, copy.open("wb") as target:
        read_magic(stream := ReadDataStream(source))
        writer = Writer(target, compression=CompressionType.NONE, enable_crcs=False)
        writer.start()
        with suppress(*MCAP_FAULTS):  # the cut
            for each in _records(stream, path.stat().st_size):
                if isinstance(each, Message):
                    channel = channels[each.channel_id]
                    writer.add_message(channel, each.log_time, each.data, each.publish_time)
                    count += 1
                elif isinstance(each, Schema) and each.id not in schemas:
                    schemas[each.id] = writer.register_schema(each.name, each.encoding, each.data)
                elif isinstance(each, Channel) and each.id not in channels:
                    channels[each.id] = writer.register_channel(
                        each.topic, each.message_encoding, schemas[each.schema_id], each.metadata
                    )
        writer.finish()
    return count


def _records(stream: ReadDataStream, size: int) -> Iterator[Schema | Channel | Message]:
    """mcap's own reader gives nothing of a chunk that is cut, which may be all that there is."""
    while stream.count < size:
        opcode, length = stream.read1(), stream.read8()
        data = stream.read(min(length, size - stream.count))
        body = ReadDataStream(BytesIO(data))
        if opcode == Opcode.CHUNK:
            yield from _records(*get_chunk_data_stream(Chunk.read(body)))
        elif len(data) < length:
            return
        elif opcode == Opcode.MESSAGE:
            yield Message.read(body, length)
        elif opcode == Opcode.SCHEMA:
            yield Schema.read(body)
        elif opcode == Opcode.CHANNEL:
            yield Channel.read(body)
