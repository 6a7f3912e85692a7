"""A .db3 file, with the log or journal that a killed recorder leaves beside it."""

import logging
import os
import shutil
import sqlite3
from collections.abc import Collection, Iterator
from pathlib import Path

from csl_ros.datasets.bag_storage.topic import RecordedMessage, RecordedTopic

_log = logging.getLogger(__name__)


class SqliteFile:
    def __init__(self, path: Path, scratch: Path) -> None:
        self._path = path
        beside = (path.with_name(path.name + end) for end in ("-wal", "-journal"))
        logs = [each for each in beside if each.is_file()]
        whole_pages = path.stat().st_size - path.stat().st_size % _page_size(path)
        if logs or whole_pages < path.stat().st_size:
            # SQLite recovers by writing, and the recording must stay as it is.
            for each in (path, *logs):
                shutil.copyfile(each, scratch / each.name)
            # It would fill a cut page with zeros, and give them as data.
            os.truncate(scratch / path.name, whole_pages)
            self._database = sqlite3.connect(scratch / path.name)
        else:
            self._database = sqlite3.connect(f"{path.resolve().as_uri()}?immutable=1", uri=True)
        self._database.row_factory = sqlite3.Row
        try:
            # With this, SQLite opens a file that is shorter than its header says.
            self._database.execute("PRAGMA writable_schema = ON")
            self._topics = self._read_topics()
        except sqlite3.Error:
            self.close()
            raise
        self.topics = self._topics.values()

    def messages(self, names: Collection[str]) -> Iterator[RecordedMessage]:
        wanted = {number for number, topic in self._topics.items() if topic.name in names}
        for time, row, topic in sorted(each for each in self._rows() if each[2] in wanted):
            query = "SELECT data FROM messages WHERE id = ?"
            try:
                (data,) = self._database.execute(query, (row,)).fetchone()
            except sqlite3.DatabaseError as error:
                _log.warning("%s: skipped message %d: %s", self._path, row, error)
            else:
                yield RecordedMessage(self._topics[topic], time, data)

    def close(self) -> None:
        self._database.close()

    def _rows(self) -> Iterator[tuple[int, int, int]]:
        """In the order of writing, since damage to the index of times would hide whole rows."""
        query = "SELECT timestamp, id, topic_id FROM messages ORDER BY id"
        try:
            yield from map(tuple, self._database.execute(query))
        except sqlite3.DatabaseError as error:
            _log.warning(
                "%s was cut off; reading the messages before the cut: %s", self._path, error
            )

    def _read_topics(self) -> dict[int, RecordedTopic]:
        """The definitions, the hashes and the QoS each came with a later version of the format."""
        select = self._database.execute
        definitions = {}
        if select("PRAGMA table_info(message_definitions)").fetchall():
            query = "SELECT topic_type, encoded_message_definition FROM message_definitions"
            definitions = dict(select(query))
        return {
            row["id"]: RecordedTopic(
                name=row["name"],
                type=row["type"],
                serialization=row["serialization_format"],
                # A service's events are defined under the name of the service.
                definition=definitions.get(row["type"])
                or definitions.get(row["type"].removesuffix("_Event"), ""),
                type_hash=row.get("type_description_hash", ""),
                qos=row.get("offered_qos_profiles", ""),
            )
            for row in map(dict, select("SELECT * FROM topics"))
        }


def _page_size(path: Path) -> int:
    """The header writes 65536 as 1."""
    with path.open("rb") as stream:
        size = int.from_bytes(stream.read(18)[16:], "big")
    return size if size > 1 else 65536
