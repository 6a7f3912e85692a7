"""Messages that were recorded with an earlier release, as today's types."""

import logging
from collections.abc import Collection, Iterator
from functools import cache

from rosbags.convert.converter import migrate_bytes
from rosbags.interfaces.typing import Typesdict
from rosbags.serde import SerdeError
from rosbags.typesys import (
    Stores,
    TypesysError,
    get_types_from_idl,
    get_types_from_msg,
    get_typestore,
)
from rosbags.typesys.store import Typestore

from csl_ros.datasets.bag_format import typestore
from csl_ros.datasets.bag_storage.recording import Recording
from csl_ros.datasets.bag_storage.topic import RecordedMessage, RecordedTopic
from csl_ros.errors import InputError
from csl_ros.support.stamps import SECOND

_log = logging.getLogger(__name__)
_OURS = "csl_ros/"
_SEPARATOR = "=" * 80 + "\n"


class Migration:
    """From a recorded type to today's. A field that was added since is zero, or empty."""

    def __init__(self, kind: str, recorded: Typestore, today: Typestore) -> None:
        self._kind, self._recorded, self.today = kind, recorded, today
        self._plans: dict[str, object] = {}

    def convert(self, data: bytes) -> bytes:
        stores, kinds = (self._recorded, self.today), (self._kind, self._kind)
        return bytes(migrate_bytes(*stores, *kinds, self._plans, data, src_is2=True, dst_is2=True))


@cache
def migration_of(topic: RecordedTopic) -> Migration | None:
    """None unless its type is one of this package's messages, or holds one, and has changed."""
    is_ours = topic.type.startswith(_OURS) or _OURS in topic.definition
    if not (is_ours and topic.definition and "/msg/" in topic.type):
        return None
    if (recorded := recorded_types(topic)) is None:
        raise InputError(f"the bag's definition of {topic.type}, on {topic.name}, is unreadable")
    today = typestore()
    if topic.type not in today.fielddefs:
        ours = {name: each for name, each in today.fielddefs.items() if name.startswith(_OURS)}
        today = _store({**today.fielddefs, **recorded.fielddefs, **ours})
    if recorded.hash_rihs01(topic.type) == today.hash_rihs01(topic.type):
        return None
    return Migration(topic.type, recorded, today)


def recorded_types(topic: RecordedTopic) -> Typestore | None:
    """None where the bag has no complete definition that can be parsed, as for a service."""
    types: Typesdict = {}
    try:
        if topic.definition.startswith(f"{_SEPARATOR}IDL: "):
            for part in topic.definition.split(_SEPARATOR)[1:]:
                types |= get_types_from_idl(part.partition("\n")[2])
        elif topic.definition:
            types = get_types_from_msg(topic.definition, topic.type)
        (store := _store(types)).hash_rihs01(topic.type)
    except (TypesysError, KeyError):
        return None
    return store


def current_messages(recording: Recording, names: Collection[str]) -> Iterator[RecordedMessage]:
    """Those on the named topics. One that does not fit its definition is named and passed over."""
    start = None
    for each in recording.messages(names):
        start = each.time if start is None else start
        migration = migration_of(each.topic)
        try:
            yield each._replace(data=migration.convert(each.data)) if migration else each
        except SerdeError as error:
            report_skipped(recording, each, start, error)


def report_skipped(
    recording: Recording, message: RecordedMessage, start: int, error: Exception
) -> None:
    offset = (message.time - start) / SECOND
    _log.warning("%s: skipped %s at %.3f s: %s", recording.path, message.topic.name, offset, error)


def _store(types: Typesdict) -> Typestore:
    store = get_typestore(Stores.EMPTY)
    store.register(types)
    return store
