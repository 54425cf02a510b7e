class Resource:
    def __init__(self, name, inner=None):
        self.name, self.inner = name, inner
    def __del__(self):
        print("release", self.name, self.inner and self.inner.name)

def local():
    r = Resource("local")
    print("using", r.name)
def passes(r, _):
    print("still have", r.name)
def busy():
    n = 1
    return n
def returned():
    try: return Resource("returned")
    finally: busy()
def drops(holder):
    del holder.inner
    holder.inner = None
    print("dropped")
def cleans():
    try: yield from range(3)
    finally: print("generator closed")

a = Resource("deleted")
b = a
del a
print("one name left")
del b
print("none left")
a = Resource("rebound")
a = None
print("after rebinding")
local()
print("after the call")
passes(Resource("operand"), busy())
kept = returned()
print("kept", kept.name)
kept = Resource("owner", Resource("owned"))
kept = Resource("holder", Resource("attribute"))
drops(kept)
del kept
for i in range(3):
    buffer = Resource(f"turn {i}")
    print("turn", i)
table = {"k": [buffer]}
del buffer
print("in the table")
table.clear()
for n in cleans():
    break
print("after the loop")
pairs = zip([0], reversed([Resource("in an iterator")]))
busy()
print("next", next(pairs)[1].name)
del pairs
for name in map(lambda r: r.name, iter({1: Resource("in a view")}.values())):
    busy()
    print("turn", name)
last = Resource("at exit", Resource("after its owner"))
print("end")
