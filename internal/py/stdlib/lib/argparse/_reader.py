"""Matches a command line against a parser's arguments."""

from argparse._actions import (ONE_OR_MORE, OPTIONAL, PARSER, REMAINDER, SUPPRESS, ZERO_OR_MORE, Action, ArgumentError,
                               ArgumentTypeError, Namespace, label)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any
    from argparse import ArgumentParser

    # An action (None if unknown), the flag's full spelling, any "=", and the text attached to the flag.
    Flag = tuple[Action | None, str, str, str | None]

# A command line's shape has one letter for each word.
VALUE, FLAG, DASHES = "v", "f", "-"
MANY = 1 << 62
COUNTS = {None: (1, 1), OPTIONAL: (0, 1), ZERO_OR_MORE: (0, MANY), ONE_OR_MORE: (1, MANY), SUPPRESS: (0, 0)}


def is_negative_number(word: str) -> bool:
    whole, point, fraction = word[1:].partition(".")
    return word[0] == "-" and (whole + fraction).isdecimal() and bool(fraction or not point)


def lengths(nargs: int | str | None, shape: str) -> list[int]:
    """Returns how many of the first words an argument could take, most first."""
    if nargs == REMAINDER:
        return list(range(len(shape), -1, -1))
    if nargs == PARSER:
        rest = shape.lstrip(DASHES)
        return list(range(len(shape), len(shape) - len(rest), -1)) if rest.startswith(VALUE) else []
    least, most = COUNTS.get(nargs) or (nargs, nargs)
    run = shape.partition(FLAG)[0]
    dashes = run.find(DASHES) % (len(run) + 1)
    return [n for n in range(len(run), -1, -1) if least <= n - (dashes < n) <= most]


def share(actions: list[Action], shape: str) -> list[int] | None:
    """Returns how many words each positional gets, earlier ones being greedy, or None if some would go short."""
    if not actions:
        return []
    for n in lengths(actions[0].nargs, shape):
        if (rest := share(actions[1:], shape[n:])) is not None:
            return [n, *rest]
    return None


class Reader:
    def __init__(self, parser: ArgumentParser, words: list[str], namespace: Namespace) -> None:
        self.parser, self.words, self.namespace = parser, words, namespace
        self.known = parser._option_string_actions
        end = words.index("--") if "--" in words else len(words)
        self.flags = [self.flag(word) for word in words[:end]]
        self.shape = "".join(FLAG if flag else VALUE for flag in self.flags)
        if end < len(words):
            self.shape += DASHES + VALUE * (len(words) - end - 1)
        self.waiting = [a for a in parser._actions if not a.option_strings]
        self.seen: set[Action] = set()
        self.given: set[Action] = set()  # seen with something other than the default
        self.unknown: list[str] = []

    def flag(self, word: str) -> Flag | None:
        """Returns the option that a word names, or None if it is a value."""
        prefixes, known = self.parser.prefix_chars, self.known
        if word in known:
            return known[word], word, "", None
        if len(word) < 2 or word[0] not in prefixes:
            return None
        name, equals, text = word.partition("=")
        if equals and name in known:
            return known[name], name, equals, text
        matches: list[Flag] = []
        for spelling, action in known.items():
            if word[1] in prefixes:
                if self.parser.allow_abbrev and spelling.startswith(name):
                    matches.append((action, spelling, equals, text if equals else None))
            elif spelling == word[:2]:
                matches.append((action, spelling, "", word[2:]))
            elif spelling.startswith(word):
                matches.append((action, spelling, "", None))
        if len(matches) > 1:
            self.parser.error(f"ambiguous option: {word} could match {', '.join(m[1] for m in matches)}")
        if matches:
            return matches[0]
        if " " in word or is_negative_number(word) and not any(map(is_negative_number, known)):
            return None
        return None, word, "", None

    def read(self) -> list[str]:
        """Carries out the command line, and returns the words that nothing wanted."""
        at = 0
        while (next_flag := self.shape.find(FLAG, at)) >= 0:
            if (after := self.read_positionals(at)) > at:
                at = after
            else:
                self.unknown += self.words[at:next_flag]
                at = self.read_option(next_flag)
        self.unknown += self.words[self.read_positionals(at):]
        self.finish()
        return self.unknown

    def read_positionals(self, at: int) -> int:
        if self.shape.startswith(FLAG, at):
            return at
        for count in range(len(self.waiting), 0, -1):
            if (sizes := share(self.waiting[:count], self.shape[at:])) is not None:
                for size in sizes:
                    self.perform(self.waiting.pop(0), self.words[at:at + size])
                    at += size
                break
        return at

    def read_option(self, at: int) -> int:
        action, spelling, equals, attached = self.flags[at]
        steps, at, prefixes = [], at + 1, self.parser.prefix_chars
        while action and attached is not None and self.arity(action, VALUE) != 1:  # a cluster, such as -xvf
            if not attached or equals or spelling[1] in prefixes or attached[0] in prefixes:
                raise ArgumentError(action, f"ignored explicit argument {attached!r}")
            steps.append((action, [], spelling))
            spelling, attached = spelling[0] + attached[0], attached[1:]
            if (action := self.known.get(spelling)) is None:
                spelling += attached
            elif attached.startswith("="):
                equals, attached = "=", attached[1:]
            else:
                attached = attached or None
        if action is None:
            self.unknown.append(spelling)
        elif attached is not None:
            steps.append((action, [attached], spelling))
        else:
            size = self.arity(action, self.shape[at:].partition(DASHES)[0])
            steps.append((action, self.words[at:at + size], spelling))
            at += size
        for step in steps:
            self.perform(*step)
        return at

    def arity(self, option: Action, shape: str) -> int:
        if sizes := lengths(option.nargs, shape):
            return sizes[0]
        count = {None: "one", ONE_OR_MORE: "at least one"}.get(option.nargs, option.nargs)
        raise ArgumentError(option, f"expected {count} argument{'' if option.nargs in (None, 1, ONE_OR_MORE) else 's'}")

    def perform(self, action: Action, words: list[str], spelling: str | None = None) -> None:
        self.seen.add(action)
        value = self.value(action, words)
        if value is not action.default:
            self.given.add(action)
            for group in self.parser._mutually_exclusive_groups:
                for rival in group._group_actions if action in group._group_actions else ():
                    if rival is not action and rival in self.given:
                        raise ArgumentError(action, f"not allowed with argument {label(rival)}")
        if value is not SUPPRESS:
            action(self.parser, self.namespace, value, spelling)

    def value(self, action: Action, words: list[str]) -> Any:
        nargs, positional = action.nargs, not action.option_strings
        if positional and nargs not in (PARSER, REMAINDER) and "--" in words:
            words.remove("--")
        if not words and nargs == OPTIONAL:
            value = action.default if positional else action.const
            return self.check(action, self.convert(action, value)) if isinstance(value, str) else value
        if not words and nargs == ZERO_OR_MORE and positional:
            return self.check(action, words if action.default is None else action.default)
        if nargs == SUPPRESS:
            return SUPPRESS
        values = [self.convert(action, word) for word in words]
        for value in {REMAINDER: [], PARSER: values[:1]}.get(nargs, values):
            self.check(action, value)
        return values[0] if values and nargs in (None, OPTIONAL) else values

    def convert(self, action: Action, word: str) -> Any:
        if action.type is None:
            return word
        try:
            return self.parser._registries["type"].get(action.type, action.type)(word)
        except ArgumentTypeError as e:
            raise ArgumentError(action, str(e))
        except (TypeError, ValueError):
            raise ArgumentError(action, f"invalid {getattr(action.type, '__name__', repr(action.type))} value: {word!r}")

    def check(self, action: Action, value: Any) -> Any:
        if action.choices is not None and value not in action.choices:
            raise ArgumentError(action, f"invalid choice: {value!r} (choose from {', '.join(map(repr, action.choices))})")
        return value

    def finish(self) -> None:
        """Converts the defaults that are text, and insists on what is required."""
        absent = [a for a in self.parser._actions if a not in self.seen]
        for action in absent:
            default = action.default
            if not action.required and isinstance(default, str) and getattr(self.namespace, action.dest, None) is default:
                setattr(self.namespace, action.dest, self.convert(action, default))
        if missing := [label(a) for a in absent if a.required]:
            self.parser.error(f"the following arguments are required: {', '.join(missing)}")
        for group in self.parser._mutually_exclusive_groups:
            if group.required and self.given.isdisjoint(group._group_actions):
                names = " ".join(label(a) for a in group._group_actions if a.help is not SUPPRESS)
                self.parser.error(f"one of the arguments {names} is required")
