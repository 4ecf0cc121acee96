"""Names from `typing`, which is slow to import. Only a type checker gets the real ones."""

__all__ = [
    "TYPE_CHECKING",
    "Any",
    "BinaryIO",
    "Generic",
    "SupportsIndex",
    "TypeVar",
    "cast",
    "dataclass_transform",
]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, BinaryIO, Generic, SupportsIndex, TypeVar, cast, dataclass_transform
else:
    Any = BinaryIO = SupportsIndex = object

    class Generic:
        def __class_getitem__(cls, _: object) -> type:
            return cls

    def TypeVar(name: str) -> type:
        return object

    def cast(kind: object, value: object) -> object:
        return value

    def dataclass_transform(**_: object) -> object:
        return lambda decorator: decorator
