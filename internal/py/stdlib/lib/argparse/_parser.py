"""Parsers, and the groups in which their arguments are declared."""

import sys

from _aclsh import unsupported
from argparse._actions import (ACTIONS, LEFTOVERS, OPTIONAL, SUPPRESS, ZERO_OR_MORE, Action, ArgumentError, Namespace,
                               describe)
from argparse._formatters import HelpFormatter
from argparse._reader import Reader

__name__ = "argparse"

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO, Any, Iterable, NoReturn, Sequence
    from argparse._layout import Layout


class _ActionsContainer:
    """Anything that arguments can be added to. All of a parser's containers keep their state in it."""

    _parser: ArgumentParser

    def register(self, registry_name: str, value: Any, object: Any) -> None:
        self._parser._registries.setdefault(registry_name, {})[value] = object

    def set_defaults(self, **kwargs: Any) -> None:
        self._parser._defaults.update(kwargs)
        for action in self._parser._actions:
            action.default = kwargs.get(action.dest, action.default)

    def get_default(self, dest: str) -> Any:
        own = (a.default for a in self._parser._actions if a.dest == dest and a.default is not None)
        return next(own, self._parser._defaults.get(dest))

    def add_argument(self, *args: str, **kwargs: Any) -> Action:
        parser = self._parser
        if len(args) > 1 or args and args[0][0] in parser.prefix_chars:
            kwargs.update(option_strings=list(args), dest=self._option_dest(args, kwargs.get("dest")))
        else:
            self._name_positional(args, kwargs)
        if kwargs["dest"] in parser._defaults:
            kwargs.setdefault("default", parser._defaults[kwargs["dest"]])
        elif self.argument_default is not None:
            kwargs.setdefault("default", self.argument_default)
        kind = kwargs.pop("action", None)
        kind = parser._registries["action"].get(kind, kind)
        if not callable(kind):
            raise ValueError(f'unknown action "{kind}"')
        action = kind(**kwargs)
        if action.type is not None and not callable(parser._registries["type"].get(action.type, action.type)):
            raise ValueError(f"{action.type!r} is not callable")
        try:
            HelpFormatter("")._format_args(action, "")
        except TypeError:
            raise ValueError("length of metavar tuple does not match nargs") from None
        return self._add_action(action)

    def _option_dest(self, flags: tuple[str, ...], dest: str | None) -> str:
        prefixes = self._parser.prefix_chars
        for flag in flags:
            if flag[0] not in prefixes:
                raise ValueError(f"invalid option string {flag!r}: must start with a character {prefixes!r}")
        if dest is not None:
            return dest
        longest = next((flag for flag in flags if flag[1:2] and flag[1] in prefixes), flags[0])
        if not longest.lstrip(prefixes):
            raise ValueError(f"dest= is required for options like {longest!r}")
        return longest.lstrip(prefixes).replace("-", "_")

    def _name_positional(self, names: tuple[str, ...], settings: dict[str, Any]) -> None:
        if names and "dest" in settings:
            raise ValueError("dest supplied twice for positional argument")
        if not names and "dest" not in settings:
            raise TypeError("add_argument() needs a name or a flag")
        if "required" in settings:
            raise TypeError("'required' is an invalid argument for positionals")
        nargs = settings.get("nargs")
        if nargs != OPTIONAL and not (nargs == ZERO_OR_MORE and "default" in settings):
            settings["required"] = True
        settings.update(option_strings=[], dest=names[0] if names else settings["dest"])

    def add_argument_group(self, title: str | None = None, description: str | None = None, **kwargs: Any) -> _ArgumentGroup:
        if self is not self._parser:
            unsupported("an argparse group inside another group")
        group = _ArgumentGroup(self, title, description, **kwargs)
        self._action_groups.append(group)
        return group

    def add_mutually_exclusive_group(self, *, required: bool = False) -> _MutuallyExclusiveGroup:
        group = _MutuallyExclusiveGroup(self, required)
        self._parser._mutually_exclusive_groups.append(group)
        return group


class _ArgumentGroup(_ActionsContainer):
    def __init__(self, container: _ActionsContainer, title: str | None = None, description: str | None = None,
                 **settings: Any) -> None:
        self._parser, self.title, self.description = container._parser, title, description
        self.argument_default = settings.pop("argument_default", container.argument_default)
        self.conflict_handler = settings.pop("conflict_handler", container.conflict_handler)
        self._group_actions: list[Action] = []
        for name in settings:
            unsupported(f"the setting {name} of an argparse group")

    def _add_action(self, action: Action) -> Action:
        parser, known = self._parser, self._parser._option_string_actions
        taken = [flag for flag in action.option_strings if flag in known]
        if taken and self.conflict_handler == "error":
            raise ArgumentError(action, f"conflicting option string{'s' * (len(taken) > 1)}: {', '.join(taken)}")
        for flag in taken:
            loser = known.pop(flag)
            loser.option_strings.remove(flag)
            if not loser.option_strings:
                parser._actions.remove(loser)
                loser.container._group_actions.remove(loser)
        known.update(dict.fromkeys(action.option_strings, action))
        parser._actions.append(action)
        self._group_actions.append(action)
        action.container = self
        return action


class _MutuallyExclusiveGroup(_ArgumentGroup):
    def __init__(self, container: _ActionsContainer, required: bool = False) -> None:
        if isinstance(container, _MutuallyExclusiveGroup):
            unsupported("a mutually exclusive argparse group inside another")
        super().__init__(container)
        self._container, self.required = container, required

    def _add_action(self, action: Action) -> Action:
        if action.required:
            raise ValueError("mutually exclusive arguments must be optional")
        self._group_actions.append(self._container._add_action(action))
        return action


class ArgumentParser(_ActionsContainer):
    def __init__(self, prog: str | None = None, usage: str | None = None, description: str | None = None,
                 epilog: str | None = None, parents: Sequence[ArgumentParser] = (),
                 formatter_class: type[HelpFormatter] = HelpFormatter, prefix_chars: str = "-",
                 fromfile_prefix_chars: str | None = None, argument_default: Any = None, conflict_handler: str = "error",
                 add_help: bool = True, allow_abbrev: bool = True, exit_on_error: bool = True) -> None:
        if conflict_handler not in ("error", "resolve"):
            raise ValueError(f"invalid conflict_resolution value: {conflict_handler!r}")
        self.prog = sys.argv[0].replace("\\", "/").rpartition("/")[2] if prog is None else prog
        self.usage, self.description, self.epilog, self.formatter_class = usage, description, epilog, formatter_class
        self.prefix_chars, self.fromfile_prefix_chars = prefix_chars, fromfile_prefix_chars
        self.argument_default, self.conflict_handler = argument_default, conflict_handler
        self.add_help, self.allow_abbrev, self.exit_on_error = add_help, allow_abbrev, exit_on_error
        self._parser, self._subparsers = self, None
        self._registries: dict[str, dict] = {"action": dict(ACTIONS), "type": {}}
        self._actions: list[Action] = []
        self._option_string_actions: dict[str, Action] = {}
        self._defaults: dict[str, Any] = {}
        self._action_groups: list[_ArgumentGroup] = []
        self._mutually_exclusive_groups: list[_MutuallyExclusiveGroup] = []
        self._positionals = self.add_argument_group("positional arguments")
        self._optionals = self.add_argument_group("options")
        if add_help:
            dash = "-" if "-" in prefix_chars else prefix_chars[0]
            self.add_argument(dash + "h", dash * 2 + "help", action="help", default=SUPPRESS,
                              help="show this help message and exit")
        for parent in parents:
            self._inherit(parent)

    def __repr__(self) -> str:
        names = "prog usage description formatter_class conflict_handler add_help".split()
        return describe(self, {name: getattr(self, name) for name in names})

    def _inherit(self, parent: ArgumentParser) -> None:
        titled = {group.title: group for group in self._action_groups}
        homes: dict[Action, _ActionsContainer] = {}
        for group in parent._action_groups:
            if group.title not in titled:
                titled[group.title] = self.add_argument_group(group.title, group.description,
                                                              conflict_handler=group.conflict_handler)
            homes.update(dict.fromkeys(group._group_actions, titled[group.title]))
        for group in parent._mutually_exclusive_groups:
            homes.update(dict.fromkeys(group._group_actions, self.add_mutually_exclusive_group(required=group.required)))
        for action in parent._actions:
            homes.get(action, self)._add_action(action)
        self._defaults.update(parent._defaults)

    def _add_action(self, action: Action) -> Action:
        return (self._optionals if action.option_strings else self._positionals)._add_action(action)

    def add_subparsers(self, **kwargs: Any) -> Action:
        if self._subparsers is not None:
            self.error("cannot have multiple subparser arguments")
        self._subparsers = self._positionals
        if "title" in kwargs or "description" in kwargs:
            self._subparsers = self.add_argument_group(kwargs.pop("title", "subcommands"), kwargs.pop("description", None))
        if kwargs.get("prog") is None:
            kwargs["prog"] = self._layout().usage([a for a in self._actions if not a.option_strings], "").strip()
        kwargs.setdefault("parser_class", type(self))
        kind = kwargs.pop("action", "parsers")
        return self._subparsers._add_action(self._registries["action"].get(kind, kind)(option_strings=[], **kwargs))

    def parse_args(self, args: Iterable[str] | None = None, namespace: Any = None) -> Namespace:
        namespace, unknown = self.parse_known_args(args, namespace)
        if unknown:
            self.error(f"unrecognized arguments: {' '.join(unknown)}")
        return namespace

    def parse_known_args(self, args: Iterable[str] | None = None, namespace: Any = None) -> tuple[Namespace, list[str]]:
        words = self._expand_files(sys.argv[1:] if args is None else args)
        namespace = Namespace() if namespace is None else namespace
        defaults = [(a.dest, a.default) for a in self._actions if a.dest is not SUPPRESS and a.default is not SUPPRESS]
        for name, default in *defaults, *self._defaults.items():
            if not hasattr(namespace, name):
                setattr(namespace, name, default)
        try:
            unknown = Reader(self, words, namespace).read()
        except ArgumentError as e:
            if not self.exit_on_error:
                raise
            return self.error(str(e))
        if hasattr(namespace, LEFTOVERS):
            unknown += getattr(namespace, LEFTOVERS)
            delattr(namespace, LEFTOVERS)
        return namespace, unknown

    def parse_intermixed_args(self, args: Iterable[str] | None = None, namespace: Any = None) -> NoReturn:
        unsupported("argparse's intermixed parsing")

    parse_known_intermixed_args = parse_intermixed_args

    def _expand_files(self, words: Iterable[str]) -> list[str]:
        result = []
        for word in words:
            if not (self.fromfile_prefix_chars and word and word[0] in self.fromfile_prefix_chars):
                result.append(word)
                continue
            try:
                with open(word[1:]) as file:
                    lines = file.read().splitlines()
            except OSError as e:
                self.error(str(e))
            result += self._expand_files(arg for line in lines for arg in self.convert_arg_line_to_args(line))
        return result

    def convert_arg_line_to_args(self, arg_line: str) -> list[str]:
        return [arg_line]

    def _get_formatter(self) -> HelpFormatter:
        return self.formatter_class(prog=self.prog)

    def _layout(self) -> Layout:
        from argparse._layout import Layout
        return Layout(self)

    def format_usage(self) -> str:
        return self._layout().usage(self._actions)

    def format_help(self) -> str:
        return self._layout().help()

    def print_usage(self, file: IO[str] | None = None) -> None:
        self._print_message(self.format_usage(), file or sys.stdout)

    def print_help(self, file: IO[str] | None = None) -> None:
        self._print_message(self.format_help(), file or sys.stdout)

    def _print_message(self, message: str | None, file: IO[str] | None = None) -> None:
        if message:
            (file or sys.stderr).write(message)

    def exit(self, status: int = 0, message: str | None = None) -> NoReturn:
        self._print_message(message, sys.stderr)
        sys.exit(status)

    def error(self, message: str) -> NoReturn:
        self.print_usage(sys.stderr)
        self.exit(2, f"{self.prog}: error: {message}\n")
