"""Writes stripes.onnx, a small network that tells which way a picture's stripes run.

Its three filters are set by hand, so it needs no training. ONNX is protobuf, which
this script writes for itself, so it needs no package either.
"""

import struct

SIDE = 64
FLOAT = 1  # ONNX's number for float32

# Each filter answers to a line in one direction, and sums to 0, so flat areas give nothing.
FILTERS = [
    [-1, -1, -1, 2, 2, 2, -1, -1, -1],  # horizontal
    [-1, 2, -1, -1, 2, -1, -1, 2, -1],  # vertical
    [2, -1, -1, -1, 2, -1, -1, -1, 2],  # diagonal
]


def varint(n: int) -> bytes:
    return bytes([n]) if n < 128 else bytes([n % 128 + 128]) + varint(n // 128)


def field(number: int, value: "int | str | bytes") -> bytes:
    if isinstance(value, int):
        return varint(number * 8) + varint(value)
    data = value.encode() if isinstance(value, str) else value
    return varint(number * 8 + 2) + varint(len(data)) + data


def node(op: str, inputs: list[str], output: str) -> bytes:
    return field(1, b"".join(field(1, name) for name in inputs) + field(2, output) + field(3, op) + field(4, op))


def tensor(name: str, dims: list[int]) -> bytes:
    """Declares an input or an output, with a batch of any size before dims."""
    shape = field(1, field(2, "batch")) + b"".join(field(1, field(1, d)) for d in dims)
    return field(1, name) + field(2, field(1, field(1, FLOAT) + field(2, shape)))


weights = struct.pack("<27f", *[w for row in FILTERS for w in row])
graph = [
    node("Conv", ["pictures", "filters"], "lines"),
    node("Relu", ["lines"], "found"),
    node("GlobalAveragePool", ["found"], "pooled"),
    node("Flatten", ["pooled"], "votes"),
    node("Softmax", ["votes"], "scores"),
    field(2, "stripes"),
    field(5, b"".join(field(1, d) for d in (3, 1, 3, 3)) + field(2, FLOAT) + field(8, "filters") + field(9, weights)),
    field(11, tensor("pictures", [1, SIDE, SIDE])),
    field(12, tensor("scores", [3])),
]
with open("stripes.onnx", "wb") as file:
    file.write(field(1, 8) + field(7, b"".join(graph)) + field(8, field(2, 17)))
print("wrote stripes.onnx")
