"""Runs snippets and prints what each gives or raises."""


def each(scope, text):
    for line in text.strip().splitlines():
        try:
            try:
                code = compile(line, "<line>", "eval")
            except SyntaxError:
                code = compile(line.replace("\\n", "\n"), "<line>", "exec")
            print(line, "->", repr(eval(code, scope)))
        except SyntaxError as e:
            print(line, "-> SyntaxError:", e.msg)
        except BaseException as e:
            print(line, "->", type(e).__name__ + ":", e)


def trace(value):
    print("  evaluate", value)
    return value
