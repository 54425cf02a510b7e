import argparse
import sys
from argparse import ArgumentParser

from _lines import run

sys.stderr = sys.stdout


def check(arguments, *lines, **settings):
    p = ArgumentParser("p", usage=argparse.SUPPRESS, **settings)
    if callable(arguments):
        arguments(p)
    else:
        for names, options in arguments.items():
            p.add_argument(*names.split(), **options)
    for line in lines:
        print(f"{line!r}: ", end="")
        try:
            print(p.parse_args(line.split()))
        except SystemExit as e:
            print("  status", e.code)
        except argparse.ArgumentError as e:
            print("raised", e)


def positive(text):
    if int(text) <= 0:
        raise argparse.ArgumentTypeError(f"{text} is not positive")
    return int(text)


class Upper(argparse.Action):
    def __call__(self, parser, namespace, values, option_string=None):
        setattr(namespace, self.dest, (values.upper(), option_string))


check({"-n --count": dict(type=int, default="7"), "--color": dict(choices=["red", "blue"]), "-p": dict(type=positive),
       "-v": dict(action="count"), "-q": dict(action="store_true"), "--up": dict(action=Upper), "-long": {}},
      "", "-n 3", "-n3", "-n=3", "--count=3", "--cou 4", "--co 4", "--count", "-n x", "-n -5", "-n -q", "--color green",
      "-p 0", "-p z", "-vvq", "-vvn9", "-vqn 2", "-vz", "-vzz", "-q=1", "-v-q", "-vn=4", "--up a", "extra --what", "-lo 1",
      "-long=2", "--count=", "-- -n", "-n -- 1", "-n 1 --", "-", "--color=--", "--count=1=2")
check({"--count": {}}, "--cou 1", "--count=1", allow_abbrev=False)
check({"-n": dict(type=int)}, "-n x", "y", exit_on_error=False)
check({"+x": {}, "-1": dict(action="store_true"), "n": dict(nargs="?")}, "+x 1", "-1", "-2", prefix_chars="+-")
check({"-a": dict(action="append", default=[0]), "-e": dict(action="extend", nargs="+"), "-c": dict(action="append_const", const=1),
       "-s": dict(action="store_const", const=2), "--on": dict(action=argparse.BooleanOptionalAction),
       "-o": dict(nargs="?", const="5", type=int), "-t": dict(nargs=2), "-u": dict(nargs=1), "-z": dict(nargs="*"),
       "--gone": dict(default=argparse.SUPPRESS), "--version": dict(action="version", version="%(prog)s 1.0")},
      "", "-a 1 -a 2 -e 1 2 -e 3 -c -c -s --no-on", "-o", "-o 1 --on -z", "-t 1", "-u", "-e", "-t=1", "-u=1", "-z 1 -- 2",
      "--version", "--gone 1")
for counts in [None, "?"], ["*", None], ["+", "+"], ["?", "?", None], [2, "*"], [None, "..."], ["*"], ["?"]:
    print(counts)
    check({"-f": dict(action="store_true"), **{f"a{i}": dict(nargs=n) for i, n in enumerate(counts)}},
          "", "1", "1 2 3", "1 -f 2", "-f 1 2", "1 2 -f 3", "-- -f 1", "1 -- -f", "-1 -.5", "-x 1", "-- 1 -- 2", "1 --", "--", "1 -- --")
check({"mode": dict(nargs="*", choices=["a"]), "--need": dict(required=True), "my-name": dict(metavar="NAME")}, "", "a x --need 1", "x")


def exclusive(p):
    group = p.add_mutually_exclusive_group(required=True)
    group.add_argument("-a", action="store_true")
    group.add_argument("-b")
    group.add_argument("c", nargs="?")


def commands(p, **settings):
    p.add_argument("-g", default=1)
    sub = p.add_subparsers(**settings)
    run = sub.add_parser("run", aliases=["r"])
    run.add_argument("-n", type=int)
    run.set_defaults(kind="running")
    sub.add_parser("stop").add_argument("what")


check(exclusive, "", "-a", "-a -b 1", "x -a", "-b 1 -b 2")
check(commands, "", "-g 2 run -n 1", "r -z", "stop", "walk", "run -n x", "stop it -g 3")
check(lambda p: commands(p, dest="command", required=True), "", "r")
check(lambda p: commands(p, required=True), "")
check({"f": dict(type=argparse.FileType())}, "no-such-file", "@no-such-file", fromfile_prefix_chars="@")

run(globals(), """
p = ArgumentParser("p"); p.add_argument("-x", "--ex-ray", type=int, help="h")
p.add_argument("-x")
p.add_argument("y", required=True)
p.add_argument("y", dest="z")
p.add_argument("-y", "z")
p.add_argument("--")
p.add_argument("-y", action="nothing")
p.add_argument("-y", type="int")
p.add_argument("-y", nargs=0)
p.add_argument("-y", nargs="x")
p.add_argument("-y", const=1)
p.add_argument("-y", nargs=2, metavar=("a",))
p.add_argument("-y", action="store_true", type=int)
p.add_mutually_exclusive_group().add_argument("w")
p.parse_known_args(["-x", "1", "-k", "a b", "2"])
p.set_defaults(ex_ray=4, other=5); p.get_default("ex_ray"), p.get_default("other"), vars(p.parse_args([]))
p.parse_args([], argparse.Namespace(other=6)), "other" in p.parse_args([])
argparse.Namespace(a=1) == argparse.Namespace(a=1), argparse.FileType("w", encoding="ascii"), p
""")
