"""The base of everything that a game declares: a frozen struct that is built by keyword."""

from typing import Any, dataclass_transform

import msgspec


class _ByKeyword(msgspec.StructMeta):
    def __new__(cls, name: str, bases: tuple[type, ...], namespace: dict[str, Any], **config: Any) -> Any:
        return super().__new__(cls, name, bases, namespace, kw_only=True, **config)


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(msgspec.field,))
class Declared(msgspec.Struct, metaclass=_ByKeyword, frozen=True):
    pass
