import itertools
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


def one_then_seven():
    yield ()
    return 7


for name, wrap in {
    "islice": lambda g: itertools.islice(g, 5),
    "starmap": lambda g: itertools.starmap(int, g),
    "takewhile": lambda g: itertools.takewhile(lambda _: True, g),
    "dropwhile": lambda g: itertools.dropwhile(bool, g),
    "filterfalse": lambda g: itertools.filterfalse(None, g),
    "compress": lambda g: itertools.compress(g, [1, 1]),
    "accumulate": itertools.accumulate,
    "pairwise": itertools.pairwise,
    "chain": itertools.chain,
    "zip_longest": itertools.zip_longest,
}.items():
    wrapped = wrap(one_then_seven())
    try:
        while True:
            next(wrapped)
    except StopIteration as stop:
        print(name, stop.value)
