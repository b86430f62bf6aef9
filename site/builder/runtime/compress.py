"""Plain file hosts do not compress large binary files, so the site ships them compressed.

None is named `.gz` or `.zst`, which some hosts would unpack on the way.
"""

import gzip
from collections.abc import Callable
from compression import zstd
from pathlib import Path

from ..cache import cached_file, digest

PIECE = 4 * 1024 * 1024


def gzipped(source: Path, level: int = 9) -> Path:
    """For packs, which the browser unpacks by itself."""
    return _compressed(
        source, f"gzip {level}", lambda content: gzip.compress(content, level, mtime=0)
    )


def in_zstd_pieces(source: Path, level: int) -> Path:
    """For the files of a first visit. Zstandard is a fifth smaller than gzip, and unpacks faster.

    Each piece has its length before it, so that `web/src/sandbox/pieces.ts` can unpack it while
    the next one is still on its way.
    """

    options: dict[int, int] = {
        zstd.CompressionParameter.compression_level: level,
        zstd.CompressionParameter.checksum_flag: True,
    }

    def compress(content: bytes) -> bytes:
        starts = range(0, len(content), PIECE)
        pieces = (zstd.compress(content[at : at + PIECE], options=options) for at in starts)
        return b"".join(len(piece).to_bytes(4, "little") + piece for piece in pieces)

    return _compressed(source, f"zstd {level} {PIECE}", compress)


def _compressed(source: Path, method: str, compress: Callable[[bytes], bytes]) -> Path:
    name = f"{source.name.partition('.')[0]}.bin"
    key = digest(f"{name} {method}".encode(), source)
    return cached_file("compressed", key, name, lambda: compress(source.read_bytes()))
