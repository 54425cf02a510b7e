import textwrap

TEXT = ("A well-known  co-op\tsaid--loudly--that x-ray-tubes, --flags and 1-2 a-b-c-d\nare anti-"
        "disestablishmentarianism. 内存 复制 ends -- here.  ")
for width in 1, 4, 9, 17, 40:
    for options in ({}, dict(break_long_words=False), dict(break_on_hyphens=False), dict(drop_whitespace=False),
                    dict(initial_indent="* ", subsequent_indent="  ", replace_whitespace=False), dict(max_lines=2, placeholder="~")):
        print(textwrap.wrap(TEXT, width, **options))
print([textwrap.shorten(TEXT, width) for width in (5, 8, 20, 200)], textwrap.fill(""), textwrap.fill("  a b", 3))
for text in "  a\n    b\n  \n  c", "\ta\n  b\n", "", "\n  a\n\t\n":
    print([textwrap.dedent(text), textwrap.indent(text, "> "), textwrap.indent(text, "> ", lambda line: True)])
try:
    textwrap.wrap("a", 0)
except ValueError as e:
    print(e)
