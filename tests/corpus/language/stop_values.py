import operator


def gen():
    yield 1
    return "from a generator"


class Once:
    def __iter__(self):
        return self

    def __next__(self):
        raise StopIteration("from a class")


class Box:
    def __iter__(self):
        return gen()


def stop(x):
    raise StopIteration("from a function")


def relay(it):
    return (yield from it)


def end_of(it):
    try:
        while True:
            next(it)
    except StopIteration as e:
        return e.args


for source in gen, Once, Box, lambda: [1], lambda: map(stop, [1]):
    for wrap in (iter, enumerate, zip, lambda s: map(str, s), lambda s: filter(None, s), lambda s: zip(range(5), enumerate(s)),
                 lambda s: zip(s, strict=True), lambda s: zip([], s)):
        it = wrap(source())
        print(end_of(it), end_of(it), end_of(relay(wrap(source()))))

used = gen()
print(list(used), end_of(used), end_of(map(str, used)))
print(end_of(filter(lambda x: not list(gen()), [1])))

for join in operator.concat, operator.iconcat, operator.__concat__:
    for a, b in (1, 2), (1.5, 1), ("a", "b"), ([1], [2]), ({}, {}), ({1}, {2}), ((1,), 2):
        try:
            print(join(a, b))
        except TypeError as e:
            print(e)
