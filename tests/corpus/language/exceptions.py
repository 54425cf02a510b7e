from _check import each

class AclError(RuntimeError):
    def __init__(self, call, code):
        super().__init__(f"{call} failed")
        self.code = code
class Quiet(Exception):
    def __init__(self, a, b): self.a = a
class Loud(KeyError, AttributeError):
    def __str__(self): return "loud"

def clauses(action):
    try:
        print("  body")
        action()
    except (KeyError, IndexError) as e: print("  lookup", repr(e))
    except ArithmeticError: print("  arithmetic"); raise
    except Exception as e: raise ValueError("wrapped") from e
    else: print("  else")
    finally: print("  finally")
def overriding():
    try: return "body"
    finally: return "finally"
def swallowing():
    for i in range(3):
        try: 1 / 0
        finally:
            if i < 2: continue
            break
    return i
def nested_jumps():
    log = []
    for i in range(4):
        try:
            try:
                if i == 0: continue
                if i == 2: break
                log.append(i)
            finally: log.append("inner")
        finally: log.append("outer")
    else: log.append("else")
    return log
def returns_none():
    for i in range(3):
        try: return
        except Exception: pass
    return "wrong"
def keeps_assignments():
    a = 1
    try:
        a = 2
        1 / 0
        a = 3
    except ZeroDivisionError: return a
def else_not_guarded():
    try: pass
    except KeyError: return "wrong"
    else: raise KeyError("from else")
def chain(action):
    try: action()
    except BaseException as e:
        while e:
            print(" ", repr(e), repr(e.__cause__), e.__suppress_context__)
            e = e.__context__
def implicit():
    try: 1 / 0
    except Exception: [][0]
def from_none():
    try: 1 / 0
    except Exception: raise KeyError from None
def in_finally():
    try: 1 / 0
    finally: raise KeyError(1)
def restores_current():
    try: raise KeyError("outer")
    except KeyError:
        try: raise IndexError("inner")
        except IndexError: pass
        raise
def reraise(): raise
def reraise_elsewhere():
    try: 1 / 0
    except Exception: reraise()
def lines(action):
    try: action()
    except Exception as e:
        tb = e.__traceback__
        while tb:
            print(" ", tb.tb_frame.f_code.co_name, tb.tb_lineno)
            tb = tb.tb_next
def raises_again():
    try:
        restores_current()
    except KeyError as e:
        raise e
def in_comprehension():
    return [1 / n
            for n in (1, 0)]
def chained_call():
    return ("a"
            .upper()
            .index("z"))
def on_later_line():
    return max(1,
               undefined)
def forever(n): return forever(n + 1)
def depth(n): return n and 1 + depth(n - 1)
def guarded_depth(n):
    try:
        try: return n and 1 + guarded_depth(n=n - 1)
        finally: pass
    except KeyError: pass

each(globals(), r"""
clauses(lambda: None)
clauses(lambda: {}["k"])
clauses(lambda: 1 / 0)
chain(lambda: clauses(lambda: int("x")))
overriding(), swallowing(), nested_jumps(), returns_none(), keeps_assignments()
else_not_guarded()
chain(implicit)
chain(from_none)
chain(in_finally)
chain(restores_current)
reraise()
reraise_elsewhere()
lines(restores_current)
lines(raises_again)
lines(in_finally)
lines(in_comprehension)
lines(chained_call)
lines(on_later_line)
forever(0)
depth(900), guarded_depth(900)
raise 5
raise int
raise KeyError from 5
raise Quiet
try: 1 / 0\nexcept 5: pass
try: raise SystemExit(3)\nexcept Exception: print("wrong")
try: raise KeyboardInterrupt\nexcept: print("bare")
try: raise Loud(1)\nexcept AttributeError as e: print(e, repr(e))
e = AclError("malloc", 7); print(e, repr(e), e.args, e.code, vars(e))
Quiet(1, 2), str(Quiet(1, 2)), Exception(), str(Exception()), str(KeyError("k")), str(KeyError(1, 2))
Exception(x=1)
e = ValueError("a"); e.args = [1, 2]; e.add_note("n"); print(e, e.__notes__, e.__traceback__, e.with_traceback(None) is e)
StopIteration(4).value, StopIteration().value, SystemExit(2).code, SystemExit().code, ImportError("m", name="n").name
e = OSError(2, "No such file", "f"); print(type(e), e, e.errno, e.strerror, e.filename, e.args, IOError is OSError)
str(OSError("plain")), OSError("plain").errno, str(OSError(99, "odd"))
try: b"\xff".decode()\nexcept ValueError as e: print(type(e).__name__, e)
try: nowhere\nexcept NameError as e: print(e.name)
try: e = 1; e.nothing\nexcept AttributeError as x: print(x.name, x.obj)
try: compile("a b", "f.py", "exec")\nexcept SyntaxError as e: print(e.filename, e.lineno, e)
[c.__name__ for c in ModuleNotFoundError.__mro__], issubclass(TimeoutError, OSError), issubclass(KeyboardInterrupt, Exception)
assert 1, 1 / 0
assert []
assert 1 > 2, ("tuple", 1)
""")
