"""A zip of JSON, plain arrays and bytes. The same content gives the same file, and nothing is unpickled."""

import io
import zipfile
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from wres.core.files import atomic_path

# What the members of one file may unpack to.
MAX_UNPACKED_BYTES = 2 * 1024**3


def write_members(members: Mapping[str, bytes], path: Path) -> None:
    with atomic_path(path) as draft, zipfile.ZipFile(draft, "w") as archive:
        for name, content in members.items():
            # A bare ZipInfo has a fixed date.
            member = zipfile.ZipInfo(name)
            member.create_system, member.external_attr = 3, 0o644 << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED, 9)


def read_members(path: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise ValueError(f"it unpacks to more than {MAX_UNPACKED_BYTES // 1024**3} GB")
        return {name: archive.read(name) for name in archive.namelist()}


def pack_array(name: str, array: np.ndarray) -> dict[str, bytes]:
    """Trees repeat their thresholds and leaves, so each distinct entry is stored once, with narrow codes."""
    distinct, codes = np.unique(array, axis=0 if array.ndim > 1 else None, return_inverse=True)
    narrow = codes.ravel().astype(np.min_scalar_type(len(distinct)))
    return {f"{name}.values.npy": _to_npy(distinct), f"{name}.codes.npy": _to_npy(narrow)}


def unpack_array(name: str, members: Mapping[str, bytes]) -> np.ndarray:
    distinct, codes = (
        np.lib.format.read_array(io.BytesIO(members[f"{name}.{part}.npy"]), allow_pickle=False)
        for part in ("values", "codes")
    )
    return distinct.take(codes, axis=0)


def _to_npy(array: np.ndarray) -> bytes:
    buffer = io.BytesIO()
    np.save(buffer, array, allow_pickle=False)
    return buffer.getvalue()
