import argparse
from argparse import ArgumentParser


def sample(**settings):
    p = ArgumentParser(**{"prog": "infer", "description": "Run %(prog)s on a model.\n  Second   line, " + "well-known words " * 8,
                          "epilog": "See the\nmanual.", **settings})
    p.add_argument("model", type=str, help="path of the model")
    p.add_argument("inputs", type=str, nargs="*", default=["a"], help="files")
    p.add_argument("-d", "--device", type=int, default=0, choices=range(4), help="one of %(choices)s, a %(type)s")
    p.add_argument("--shape", type=int, nargs=2, metavar=("H", "W"), required=True, help="the size of\nan image " * 9)
    p.add_argument("--a-very-long-option-name", type=float, nargs="+", help="100%% long")
    p.add_argument("--hidden", type=str, help=argparse.SUPPRESS)
    p.add_argument("--fast", action=argparse.BooleanOptionalAction, default=True, help="go fast")
    p.add_argument("-x", type=str, nargs="?")
    group = p.add_argument_group("output", "Where things go.")
    either = group.add_mutually_exclusive_group()
    either.add_argument("-q", action="store_true", help="quiet")
    either.add_argument("-v", action="count", help="loud")
    one = p.add_mutually_exclusive_group(required=True)
    one.add_argument("--left", type=str)
    one.add_argument("--right", action="store_false")
    p.add_argument_group("empty")
    return p


class Both(argparse.ArgumentDefaultsHelpFormatter, argparse.RawTextHelpFormatter):
    pass


for formatter in (argparse.HelpFormatter, argparse.RawDescriptionHelpFormatter, argparse.MetavarTypeHelpFormatter, Both,
                  lambda prog: argparse.HelpFormatter(prog, max_help_position=40, width=120),
                  lambda prog: argparse.HelpFormatter(prog, indent_increment=4, width=30)):
    sample(formatter_class=formatter).print_help()
sample(prog="p" * 60).print_usage()
sample(usage="%(prog)s [options]").print_usage()
print(repr(sample(usage=argparse.SUPPRESS).format_usage()))
ArgumentParser("bare", add_help=False).print_help()
ArgumentParser("child", parents=[sample(add_help=False)], prefix_chars="+-").print_help()

for settings in {}, {"title": "commands", "metavar": "COMMAND", "description": "Pick one."}, {"help": "what to do"}:
    p = ArgumentParser("tool")
    p.add_argument("target")
    commands = p.add_subparsers(**settings)
    commands.add_parser("run", help="run it", aliases=["r"]).add_argument("rest", nargs=argparse.REMAINDER)
    build = commands.add_parser("build-everything-now", help="build it")
    p.print_help()
build.print_help()

p = ArgumentParser("many", conflict_handler="resolve")
for i in range(9):
    p.add_argument(f"positional{i}")
p.add_argument("-h", "--host")
p.print_help()
