"""Arrays in a safetensors file, with a JSON header that holds their kind, format and checksum."""

import hashlib
import json
from pathlib import Path
from typing import Any

import numpy as np
import safetensors
import safetensors.numpy

from wartable.envs import UserError
from wartable.envs.core import Array
from wartable.envs.core.system.output import replacing

KEY = "wartable"


def write_tensors(
    path: Path, kind: str, version: int, header: dict[str, Any], arrays: dict[str, Array]
) -> None:
    arrays = {name: np.array(array, order="C") for name, array in arrays.items()}
    described = {"kind": kind, "format": version, **header}
    # One entry, because the library writes several in no fixed order.
    metadata = {KEY: json.dumps({**described, "sha256": _checksum(described, arrays)})}
    with replacing(path) as partial:
        partial.write_bytes(safetensors.numpy.save(arrays, metadata))


def read_tensors(path: Path, kind: str, version: int) -> tuple[dict[str, Any], dict[str, Array]]:
    if not path.is_file():
        raise UserError(f"{path}: no such file")
    try:
        # Python's own open reports a permission error clearly, and adds the file to the agent's identity.
        with path.open("rb"), safetensors.safe_open(path, framework="numpy") as file:
            header = dict(json.loads((file.metadata() or {}).get(KEY, "{}")))
            if header.get("kind") != kind:
                raise UserError(f"{path}: holds no wartable {kind}")
            if header.get("format") not in range(1, version + 1):
                raise UserError(f"{path}: is in format {header.get('format')}; this wartable reads {version}")
            arrays = {name: file.get_tensor(name) for name in file.keys()}
    except UserError:
        raise
    except (safetensors.SafetensorError, ValueError, TypeError, RecursionError) as error:
        raise UserError(f"{path}: is damaged, or is not a safetensors file ({error})") from None
    if header.pop("sha256", None) != _checksum(header, arrays):
        raise UserError(f"{path}: is damaged: its checksum does not match")
    return header, arrays


def _checksum(header: dict[str, Any], arrays: dict[str, Array]) -> str:
    digest = hashlib.sha256(json.dumps(header).encode())
    for name, array in sorted(arrays.items()):
        digest.update(f"{name} {array.dtype} {array.shape}".encode() + array.tobytes())
    return digest.hexdigest()
