"""What an argument does when it is seen."""

import sys

__name__ = "argparse"  # where its classes say they come from

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO, Any, Callable, Container, Sequence
    from argparse import ArgumentParser

SUPPRESS = "==SUPPRESS=="
OPTIONAL, ZERO_OR_MORE, ONE_OR_MORE, PARSER, REMAINDER = "?", "*", "+", "A...", "..."
LEFTOVERS = "_unrecognized_args"  # the attribute in which a subcommand returns what it did not know


def describe(owner: object, fields: dict[str, Any]) -> str:
    parts = [f"{name}={value!r}" for name, value in fields.items() if name.isidentifier()]
    if odd := {name: value for name, value in fields.items() if not name.isidentifier()}:
        parts.append(f"**{odd!r}")
    return f"{type(owner).__name__}({', '.join(parts)})"


def label(action: Action | None) -> str | None:
    """Returns what error messages call an argument."""
    if action is None:
        return None
    if action.option_strings:
        return "/".join(action.option_strings)
    for name in action.metavar, action.dest:
        if name not in (None, SUPPRESS):
            return name
    return "{" + ",".join(action.choices) + "}" if action.choices else None


class ArgumentError(Exception):
    def __init__(self, argument: Action | None, message: str) -> None:
        self.argument_name, self.message = label(argument), message

    def __str__(self) -> str:
        return self.message if self.argument_name is None else f"argument {self.argument_name}: {self.message}"


class ArgumentTypeError(Exception):
    pass


class Namespace:
    def __init__(self, **kwargs: Any) -> None:
        for name, value in kwargs.items():
            setattr(self, name, value)

    def __repr__(self) -> str:
        return describe(self, vars(self))

    def __eq__(self, other: object) -> bool:
        return vars(self) == vars(other) if isinstance(other, Namespace) else NotImplemented

    def __contains__(self, key: str) -> bool:
        return key in vars(self)

    def _get_kwargs(self) -> list[tuple[str, Any]]:
        return list(vars(self).items())


class FileType:
    def __init__(self, mode: str = "r", bufsize: int = -1, encoding: str | None = None, errors: str | None = None) -> None:
        self._mode, self._bufsize, self._text = mode, bufsize, {"encoding": encoding, "errors": errors}

    def __call__(self, string: str) -> IO:
        if string == "-":
            stream = sys.stdin if "r" in self._mode else sys.stdout
            return stream.buffer if "b" in self._mode else stream
        try:
            return open(string, self._mode, self._bufsize, **self._text)
        except OSError as e:
            raise ArgumentTypeError(f"can't open '{string}': {e}")

    def __repr__(self) -> str:
        parts = [repr(v) for v in (self._mode, self._bufsize) if v != -1]
        parts += [f"{name}={v!r}" for name, v in self._text.items() if v is not None]
        return f"{type(self).__name__}({', '.join(parts)})"


class Action:
    def __init__(self, option_strings: Sequence[str], dest: str, nargs: int | str | None = None, const: Any = None,
                 default: Any = None, type: Callable | None = None, choices: Container | None = None,
                 required: bool = False, help: str | None = None, metavar: str | tuple[str, ...] | None = None) -> None:
        self.option_strings, self.dest, self.nargs, self.const = option_strings, dest, nargs, const
        self.default, self.type, self.choices = default, type, choices
        self.required, self.help, self.metavar = required, help, metavar

    def __repr__(self) -> str:
        names = "option_strings dest nargs const default type choices required help metavar".split()
        return describe(self, {name: getattr(self, name) for name in names})

    def format_usage(self) -> str:
        return self.option_strings[0]

    def __call__(self, parser: ArgumentParser, namespace: Namespace, values: Any, option_string: str | None = None) -> None:
        raise NotImplementedError(".__call__() not defined")


class _Builtin(Action):
    """An action that stores one result, computed from the values and what was stored before."""

    def __call__(self, parser: ArgumentParser, namespace: Namespace, values: Any, option_string: str | None = None) -> None:
        setattr(namespace, self.dest, self._result(getattr(namespace, self.dest, None), values))


class _StoreAction(_Builtin):
    _no_values = ("nargs for store actions must be != 0; if you have nothing to store, "
                  "actions such as store true or store const may be more appropriate")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.nargs == 0:
            raise ValueError(self._no_values)
        if self.const is not None and self.nargs != OPTIONAL:
            raise ValueError("nargs must be '?' to supply const")

    def _result(self, old: Any, values: Any) -> Any:
        return values


class _AppendAction(_StoreAction):
    _no_values = ("nargs for append actions must be != 0; if arg strings are not supplying the value to append, "
                  "the append const action may be more appropriate")

    def _result(self, old: list | None, values: Any) -> list:
        items = [] if old is None else old[:]  # the default must stay as it is
        items.append(values)
        return items


class _ExtendAction(_AppendAction):
    def _result(self, old: list | None, values: Any) -> list:
        return [*(old or ()), *values]


class _StoreConstAction(_Builtin):
    def __init__(self, option_strings: Sequence[str], dest: str, const: Any = None, default: Any = None,
                 required: bool = False, help: str | None = None, metavar: str | None = None) -> None:
        super().__init__(option_strings, dest, 0, const, default, required=required, help=help, metavar=metavar)

    def _result(self, old: Any, values: Any) -> Any:
        return self.const


class _StoreTrueAction(_StoreConstAction):
    def __init__(self, option_strings: Sequence[str], dest: str, default: Any = False, required: bool = False,
                 help: str | None = None) -> None:
        super().__init__(option_strings, dest, True, default, required, help)


class _StoreFalseAction(_StoreConstAction):
    def __init__(self, option_strings: Sequence[str], dest: str, default: Any = True, required: bool = False,
                 help: str | None = None) -> None:
        super().__init__(option_strings, dest, False, default, required, help)


class _AppendConstAction(_StoreConstAction):
    def _result(self, old: list | None, values: Any) -> list:
        return [*(old or ()), self.const]


class _CountAction(_Builtin):
    def __init__(self, option_strings: Sequence[str], dest: str, default: Any = None, required: bool = False,
                 help: str | None = None) -> None:
        super().__init__(option_strings, dest, 0, default=default, required=required, help=help)

    def _result(self, old: int | None, values: Any) -> int:
        return 1 if old is None else old + 1


class BooleanOptionalAction(Action):
    def __init__(self, option_strings: Sequence[str], dest: str, default: Any = None, **settings: Any) -> None:
        both = []
        for flag in option_strings:
            both += [flag, "--no-" + flag[2:]] if flag.startswith("--") else [flag]
        super().__init__(both, dest, 0, None, default, **settings)

    def format_usage(self) -> str:
        return " | ".join(self.option_strings)

    def __call__(self, parser: ArgumentParser, namespace: Namespace, values: Any, option_string: str | None = None) -> None:
        if option_string in self.option_strings:
            setattr(namespace, self.dest, not option_string.startswith("--no-"))


class _HelpAction(Action):
    def __init__(self, option_strings: Sequence[str], dest: str = SUPPRESS, default: Any = SUPPRESS,
                 help: str | None = None) -> None:
        super().__init__(option_strings, dest, 0, default=default, help=help)

    def __call__(self, parser: ArgumentParser, namespace: Namespace, values: Any, option_string: str | None = None) -> None:
        parser.print_help()
        parser.exit()


class _VersionAction(Action):
    def __init__(self, option_strings: Sequence[str], version: str | None = None, dest: str = SUPPRESS,
                 default: Any = SUPPRESS, help: str = "show program's version number and exit") -> None:
        super().__init__(option_strings, dest, 0, default=default, help=help)
        self.version = version

    def __call__(self, parser: ArgumentParser, namespace: Namespace, values: Any, option_string: str | None = None) -> None:
        text = parser.version if self.version is None else self.version
        parser._print_message(parser._layout().version(text), sys.stdout)
        parser.exit()


class _SubParsersAction(Action):
    def __init__(self, option_strings: Sequence[str], prog: str, parser_class: type[ArgumentParser], dest: str = SUPPRESS,
                 required: bool = False, help: str | None = None, metavar: str | None = None) -> None:
        super().__init__(option_strings, dest, PARSER, choices={}, required=required, help=help, metavar=metavar)
        self._prog, self._parser_class = prog, parser_class
        self._choices_actions: list[Action] = []  # one line of help for each subcommand

    def add_parser(self, name: str, *, aliases: Sequence[str] = (), **kwargs: Any) -> ArgumentParser:
        for word in name, *aliases:
            if word in self.choices:
                raise ArgumentError(self, f"conflicting subparser{'' if word is name else ' alias'}: {word}")
        if "help" in kwargs:
            shown = f"{name} ({', '.join(aliases)})" if aliases else name
            self._choices_actions.append(Action([], name, help=kwargs.pop("help"), metavar=shown))
        if kwargs.get("prog") is None:
            kwargs["prog"] = f"{self._prog} {name}"
        parser = self._parser_class(**kwargs)
        self.choices.update(dict.fromkeys([name, *aliases], parser))
        return parser

    def __call__(self, parser: ArgumentParser, namespace: Namespace, values: Any, option_string: str | None = None) -> None:
        command, *words = values
        if self.dest != SUPPRESS:
            setattr(namespace, self.dest, command)
        found, unknown = self.choices[command].parse_known_args(words, None)
        for name, value in vars(found).items():
            setattr(namespace, name, value)
        if unknown:
            setattr(namespace, LEFTOVERS, getattr(namespace, LEFTOVERS, []) + unknown)


ACTIONS: dict[str | None, type[Action]] = {
    None: _StoreAction, "store": _StoreAction, "store_const": _StoreConstAction, "store_true": _StoreTrueAction,
    "store_false": _StoreFalseAction, "append": _AppendAction, "append_const": _AppendConstAction,
    "extend": _ExtendAction, "count": _CountAction, "help": _HelpAction, "version": _VersionAction,
    "parsers": _SubParsersAction,
}
