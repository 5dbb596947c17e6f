"""Writes settings into `.env`, and leaves its other lines as they are."""

import io
import os
import re
import tempfile
from collections.abc import Mapping
from pathlib import Path

from dotenv.parser import parse_stream


def write_env(file: Path, values: Mapping[str, str]) -> None:
    """Atomically, and for its owner's eyes alone."""
    file = file.resolve()
    old = file.read_text("utf-8-sig") if file.exists() else ""
    lines, missing = [], {name: value for name, value in values.items() if value}
    for entry in parse_stream(io.StringIO(old)):
        name, line = (entry.key or "").upper(), entry.original.string
        if name in values:
            line = line.removesuffix(line.lstrip()) + _line(name, values[name])
            missing.pop(name, None)
        lines.append(line if line.endswith("\n") else f"{line}\n")
    lines += [_line(name, value) for name, value in missing.items()]
    handle, draft = tempfile.mkstemp(dir=file.parent, prefix=".env-")
    try:
        with os.fdopen(handle, "w", encoding="utf-8") as written:
            written.writelines(lines)
        Path(draft).replace(file)
    finally:
        Path(draft).unlink(missing_ok=True)


def _line(name: str, value: str) -> str:
    # `docker run --env-file` would keep quotes, so only a value that needs them gets any.
    if re.search(r"""[\s#'"\\]""", value):
        value = "'" + re.sub(r"['\\]", r"\\\g<0>", value) + "'"
    return f"{name}={value}\n"
