from _check import each

def mixed():
    return ExceptionGroup("top", [KeyError(1), ExceptionGroup("inner", [ValueError(2), KeyError(3)]), TypeError(4)])
def handle(e, on_key=None):
    try:
        try:
            if e: raise e
        except* KeyError as g:
            print("  keys", repr(g))
            if on_key == "again": raise
            if on_key: raise on_key
        except* (ValueError, OSError) as g: print("  values", repr(g))
        else: print("  else")
        finally: print("  finally")
    except BaseException as left: return left

each(globals(), r"""
mixed(), str(mixed()), mixed().message, mixed().exceptions[0]
mixed().split(KeyError), mixed().subgroup(lambda e: e.args == (2,)), mixed().subgroup(OSError)
type(BaseExceptionGroup("m", [KeyError()])), type(BaseExceptionGroup("m", [SystemExit()]))
ExceptionGroup("m", [SystemExit()])
ExceptionGroup("m", [])
ExceptionGroup("m", [1])
ExceptionGroup("m")
handle(None)
handle(mixed())
handle(mixed(), "again")
handle(mixed(), OSError("new"))
handle(KeyError(1))
handle(KeyError(1), "again")
handle(TypeError(1))
try: 1 / 0\nexcept* ExceptionGroup: pass
for _ in (): \n try: pass\n except* KeyError: break
""")
