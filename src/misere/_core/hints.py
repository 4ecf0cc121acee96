"""Names from `typing`, which is slow to import. Only a type checker gets the real ones."""

__all__ = ["TYPE_CHECKING", "Any", "BinaryIO", "SupportsIndex", "cast", "dataclass_transform"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, BinaryIO, SupportsIndex, cast, dataclass_transform
else:
    Any = BinaryIO = SupportsIndex = object

    def cast(kind: object, value: object) -> object:
        return value

    def dataclass_transform(**_: object) -> object:
        return lambda decorator: decorator
