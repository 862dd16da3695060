"""Mahjong Soul's protobuf records, turned into the plain objects that its JSON dumps hold."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from google.protobuf import descriptor_pb2, descriptor_pool, message_factory
from google.protobuf.json_format import MessageToDict
from google.protobuf.message import DecodeError, Message

from mjtui.core.errors import LogError
from mjtui.logs.majsoul.room import NEWER_SWITCHES, NUMBERED_SWITCHES

MAX_FIELDS = 100_000
MAX_RECORD_BYTES = 100_000
_WEBSOCKET_REPLY = b"\x03"
_VARINT, _DELIMITED = 0, 2

# Only the fields that are read, as number:name:type, with * for a list. Names drop their underscores.
_SCHEMA = {
    "RecordGame": "1:uuid:string 2:starttime:uint32 5:config:Config 11:accounts:Account* 12:result:Result",
    "Config": "2:mode:Mode 3:meta:Meta",
    "Mode": "1:mode:int32 6:detailrule:Detail",
    "Detail": " ".join(
        f"{number}:{name.replace('_', '')}:int32" for number, name in enumerate(NUMBERED_SWITCHES + NEWER_SWITCHES, 1)
    ),
    "Meta": "2:modeid:int32",
    "Account": "2:seat:int32 3:nickname:string 7:level:Level 8:level3:Level",
    "Level": "1:id:int32 2:score:int32",
    "Result": "1:players:Standing*",
    "Standing": "1:seat:int32 2:totalpoint:int32 3:partpoint1:int32",
    "Stick": "1:seat:int32 2:score:int32 3:liqibang:int32 4:failed:bool",
    "RecordNewRound": "1:chang:int32 2:ju:int32 3:ben:int32 4:dora:string 5:scores:int32* 6:liqibang:int32 "
    "7:tiles0:string* 8:tiles1:string* 9:tiles2:string* 10:tiles3:string* 13:md5:string 14:paishan:string "
    "16:doras:string* 22:sha256:string 24:saltsha256:string 25:salt:string",
    "RecordDealTile": "1:seat:int32 2:tile:string 5:liqi:Stick 6:doras:string*",
    "RecordDiscardTile": "1:seat:int32 2:tile:string 3:isliqi:bool 5:moqie:bool 8:doras:string* 9:iswliqi:bool",
    "RecordChiPengGang": "1:seat:int32 2:type:int32 3:tiles:string* 4:froms:int32* 5:liqi:Stick",
    "RecordAnGangAddGang": "1:seat:int32 2:type:int32 3:tiles:string 6:doras:string*",
    "RecordBaBei": "1:seat:int32 6:doras:string*",
    "RecordHule": "1:hules:Hule* 3:deltascores:int32* 7:doras:string*",
    "Hule": "3:hutile:string 4:seat:int32 5:zimo:bool 9:lidoras:string* 15:pointrong:int32 16:pointzimoqin:int32 "
    "17:pointzimoxian:int32",
    "RecordNoTile": "1:liujumanguan:bool 2:players:Tenpai* 3:scores:Payment*",
    "Tenpai": "3:tingpai:bool",
    "Payment": "3:deltascores:int32*",
    "RecordLiuJu": "1:type:int32 5:liqi:Stick",
}


def decode_record(data: bytes) -> tuple[object, list[tuple[str, object]]]:
    """The game's head, if the data has one, and each action's name and fields. A broken action's fields are None."""
    head: object = None
    outer = dict(_chunks(data[3:] if data.startswith(_WEBSOCKET_REPLY) else data))
    if 2 in outer and outer.get(1) != b".lq.GameDetailRecords":
        outer = dict(_chunks(outer[2]))
    if outer.get(1) != b".lq.GameDetailRecords":
        if not outer.get(4) and outer.get(5, b"").startswith(b"http"):
            raise LogError("this Mahjong Soul reply only points to the record: save the file at its data_url")
        head, outer = _decode("RecordGame", outer.get(3, b"")), dict(_chunks(outer.get(4, b"")))
    return head, [_action(wrapper) for wrapper in _wrappers(outer.get(2, b""))]


def _wrappers(details: bytes) -> Iterator[bytes]:
    for number, chunk in _chunks(details):
        if number == 1:
            yield chunk
        elif number == 3 and (result := dict(_chunks(chunk)).get(3)):
            yield result


def _action(wrapper: bytes) -> tuple[str, object]:
    parts = dict(_chunks(wrapper))
    name = parts.get(1, b"").decode(errors="replace").removeprefix(".lq.")
    return name, _decode(name, parts.get(2, b"")) if name in _SCHEMA else None


def _chunks(data: bytes) -> list[tuple[int, bytes]]:
    """The envelopes' length-delimited fields. The library would refuse a cut file whole; this keeps what is there."""
    found, at = list[tuple[int, bytes]](), 0
    for _ in range(MAX_FIELDS):
        key, at = _varint(data, at)
        value, at = _varint(data, at)
        if at > len(data) or key & 7 not in (_VARINT, _DELIMITED):
            return found
        if key & 7 == _DELIMITED:
            found.append((key >> 3, data[at : at + value]))
            at += value
    raise LogError(f"more than {MAX_FIELDS:,} records, the limit for one game")


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """The value and the place after it, which is past the end if it is cut."""
    value = 0
    for index, byte in enumerate(data[at : at + 10]):
        value |= (byte & 0x7F) << 7 * index
        if byte < 0x80:
            return value, at + index + 1
    return 0, len(data) + 1


def _decode(name: str, data: bytes) -> dict[str, Any] | None:
    try:
        return MessageToDict(_classes()[name].FromString(data)) if len(data) <= MAX_RECORD_BYTES else None
    except DecodeError:
        return None


@cache
def _classes() -> dict[str, type[Message]]:
    field_type = descriptor_pb2.FieldDescriptorProto
    file = descriptor_pb2.FileDescriptorProto(name="lq.proto", package="lq", syntax="proto3")
    for name, specs in _SCHEMA.items():
        message = file.message_type.add(name=name)
        for number, label, kind in (spec.split(":") for spec in specs.split()):
            field = message.field.add(number=int(number), name=label)
            field.label = field_type.LABEL_REPEATED if kind.endswith("*") else field_type.LABEL_OPTIONAL
            if (kind := kind.rstrip("*")) in _SCHEMA:
                field.type, field.type_name = field_type.TYPE_MESSAGE, f".lq.{kind}"
            else:
                field.type = field_type.Type.Value(f"TYPE_{kind.upper()}")
    pool = descriptor_pool.DescriptorPool()
    pool.Add(file)
    return {name: message_factory.GetMessageClass(pool.FindMessageTypeByName(f"lq.{name}")) for name in _SCHEMA}
