class Twice:
    __slots__ = ("a", "a")


t = Twice()
t.a = 1
print(t.a)

for sequence in ("abcde", b"abcde", [1, 2, 3], (1, 2, 3), range(5)):
    try:
        sequence[2**63:1.5:-1]
    except TypeError as e:
        print(e)
