"""No __del__ runs while only a half-evaluated expression holds the object."""
import gc


class R:
    def __init__(self):
        self.dead = False
        gc.collect()

    def __del__(self):
        self.dead = True


def show(*objects):
    print([r.dead for r in objects])


def forgetful():
    for _ in range(3):
        r = R()
        yield r
        del r


show(R(), R())
show(*[R(), R()], *{1: R(), 2: R()}.values())
show(*list(R() for _ in range(2)))
show(*list(map(lambda _: R(), "ab")))
show(*list(forgetful()))
pair = [R(), R()]
pair.sort(key=lambda _: gc.collect() * 0)
show(*pair)


class Loud:
    def __del__(self):
        print("released")


def work():
    scratch = Loud()
    return 1


total = 0
total += work()
print("after +=")
assert work()
print("after assert")
