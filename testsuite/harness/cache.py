"""Results that are kept under BUILD from one run to the next."""

import hashlib
import json
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

from .settings import BUILD

FOLDER = BUILD / "results-cache"
Value = TypeVar("Value")


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def recall(key: object) -> Any:
    """What was remembered under KEY, or None."""
    path = FOLDER / digest(key)
    return json.loads(path.read_text()) if path.exists() else None


def remember(key: object, value: Value) -> Value:
    FOLDER.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile("w", dir=FOLDER, delete=False) as draft:
        json.dump(value, draft)
    Path(draft.name).replace(FOLDER / digest(key))
    return value


def cached(key: object, compute: Callable[[], Value]) -> Value:
    known = recall(key)
    return remember(key, compute()) if known is None else cast(Value, known)
