import random

from _cases import run

run(r'''
seed(42); random(), randint(1, 100), randrange(0, 100, 5), uniform(-1, 1), choice("abcdef"), getrandbits(70), randbytes(5)
seed(1); a = list(range(10)); shuffle(a); a, sample(range(10), 3), sample(range(1000), 3), choices("abc", k=4)
seed(2); gauss(0, 1), gauss(5, 2), normalvariate(0, 1), expovariate(2), triangular(0, 1, 0.2)
Random("text").random(), Random(-5).random(), Random(2**100).random(), Random(0.5).random()
r = Random(0); [r.random() for _ in range(700)][-1]
seed(3); s = getstate(); x = random(); setstate(s); x == random()
randint(2, 1)
randrange(0)
choice([])
sample([1], 2)
sample({1}, 1)
''', **vars(random))
