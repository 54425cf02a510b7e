"""Bytes as base 64 and base 16 text."""

import binascii


def _as_bytes(s: str | bytes) -> bytes:
    if isinstance(s, str) and not s.isascii():
        raise ValueError("string argument should contain only ASCII characters")
    if not isinstance(s, (str, bytes, bytearray, memoryview)):
        raise TypeError(f"argument should be a bytes-like object or ASCII string, not {type(s).__name__!r}")
    return s.encode() if isinstance(s, str) else bytes(s)


def b64encode(s: bytes, altchars: bytes | None = None) -> bytes:
    return binascii.b2a_base64(s, newline=False).translate(bytes.maketrans(b"+/", altchars or b"+/"))


def b64decode(s: str | bytes, altchars: str | bytes | None = None, validate: bool = False) -> bytes:
    text = _as_bytes(s).translate(bytes.maketrans(_as_bytes(altchars or b"+/"), b"+/"))
    if validate and not text.rstrip(b"=").translate(None, b"+/").rjust(1, b"A").isalnum():
        raise binascii.Error("Only base64 data is allowed")
    return binascii.a2b_base64(text)


standard_b64encode, standard_b64decode = b64encode, b64decode


def urlsafe_b64encode(s: bytes) -> bytes:
    return b64encode(s, b"-_")


def urlsafe_b64decode(s: str | bytes) -> bytes:
    return b64decode(s, b"-_")


def b16encode(s: bytes) -> bytes:
    return binascii.b2a_hex(s).upper()


def b16decode(s: str | bytes, casefold: bool = False) -> bytes:
    text = _as_bytes(s).upper() if casefold else _as_bytes(s)
    if text.translate(None, b"0123456789ABCDEF"):
        raise binascii.Error("Non-base16 digit found")
    return binascii.a2b_hex(text)
