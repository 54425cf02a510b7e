import io
import traceback
from contextlib import (AbstractContextManager, ExitStack, closing, contextmanager, nullcontext, redirect_stdout, suppress)


@contextmanager
def step(name, catch=(), fail=None):
    print("enter", name)
    try:
        yield name
    except catch as e:
        print("caught", repr(e))
    finally:
        print("leave", name)
        if fail:
            raise fail


@contextmanager
def yields(n):
    for _ in range(n):
        with suppress(ValueError):
            yield


def attempt(manager, error=None):
    try:
        with manager as value:
            print("got", type(value).__name__)
            if error:
                raise error
    except BaseException as e:
        while e:
            print("  raised", repr(e))
            e = e.__context__


def stack(*managers):
    with ExitStack() as s:
        s.callback(print, "last", end="!\n")
        for manager in managers:
            s.enter_context(manager)
        return s.pop_all()


for error in None, ValueError(1), StopIteration(2):
    for make in (lambda: step("a"), lambda: step("b", ValueError), lambda: step("c", fail=KeyError(3)), lambda: yields(0),
                 lambda: yields(2), lambda: suppress(ValueError), lambda: nullcontext(1), lambda: closing(io.StringIO()),
                 lambda: stack(step("x", KeyError), step("y", fail=KeyError(4))),
                 lambda: stack(step("x", fail=OSError(5)), step("y", fail=KeyError(6)))):
        attempt(make(), error and type(error)(*error.args))


@step("decorated")
def twice():
    return 2


print(twice(), twice(), twice.__name__, isinstance(io.StringIO(), AbstractContextManager))
with redirect_stdout(io.StringIO()) as out:
    print("aside")
print(repr(out.getvalue()))
try:
    ExitStack().enter_context(1)
except TypeError as e:
    print(e)


def fail():
    try:
        raise KeyError("first")
    except KeyError as e:
        raise ValueError("second\nline") from e


try:
    with step("traced"):
        fail()
except ValueError as e:
    e.add_note("a note")
    print([(f.lineno, f.name, f.line) for f in traceback.extract_tb(e.__traceback__)], traceback.format_exception_only(e))
    print([line for line in traceback.format_exception(e, limit=-1) if "File" not in line], len(traceback.format_tb(e.__traceback__)))
    print(traceback.format_exc(0, chain=False))
print(traceback.format_exc(), [frame[1:] for frame in traceback.extract_stack()])
