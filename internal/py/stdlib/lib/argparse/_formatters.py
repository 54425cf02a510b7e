"""The choices of wording that a formatter class makes."""

from _aclsh import unsupported
from argparse._actions import ONE_OR_MORE, OPTIONAL, PARSER, REMAINDER, SUPPRESS, ZERO_OR_MORE, Action

__name__ = "argparse"

# Methods of CPython's formatter that nothing here would call.
_ABSENT = ("add_argument add_arguments add_text add_usage start_section end_section format_help _format_action "
           "_format_actions_usage _format_text _format_usage _metavar_formatter _iter_indented_subactions")


class HelpFormatter:
    def __init__(self, prog: str, indent_increment: int = 2, max_help_position: int = 24, width: int | None = None) -> None:
        self._prog, self._indent_increment = prog, indent_increment
        self._max_help_position, self._width = max_help_position, width

    def __init_subclass__(cls) -> None:
        for name in _ABSENT.split():
            if name in vars(cls):
                unsupported(f"overriding argparse.HelpFormatter.{name}")

    def _split_lines(self, text: str, width: int) -> list[str]:
        import textwrap
        return textwrap.wrap(_squeeze(text), width)

    def _fill_text(self, text: str, width: int, indent: str) -> str:
        import textwrap
        return textwrap.fill(_squeeze(text), width, initial_indent=indent, subsequent_indent=indent)

    def _get_help_string(self, action: Action) -> str:
        return action.help

    def _get_default_metavar_for_optional(self, action: Action) -> str:
        return action.dest.upper()

    def _get_default_metavar_for_positional(self, action: Action) -> str:
        return action.dest

    def _expand_help(self, action: Action) -> str:
        fields = {name: getattr(value, "__name__", value) for name, value in vars(action).items() if value is not SUPPRESS}
        if action.choices is not None:
            fields["choices"] = ", ".join(map(str, action.choices))
        return self._get_help_string(action) % {**fields, "prog": self._prog}

    def _format_action_invocation(self, action: Action) -> str:
        if not action.option_strings:
            return _metavars(action, self._get_default_metavar_for_positional(action), 1)[0]
        values = "" if action.nargs == 0 else " " + self._format_args(action, self._get_default_metavar_for_optional(action))
        return ", ".join(flag + values for flag in action.option_strings)

    def _format_args(self, action: Action, default_metavar: str) -> str:
        nargs = action.nargs
        if nargs in (REMAINDER, SUPPRESS):
            return "..." if nargs == REMAINDER else ""
        shape = {None: "%s", OPTIONAL: "[%s]", ZERO_OR_MORE: "[%s ...]", ONE_OR_MORE: "%s [%s ...]", PARSER: "%s ..."}.get(nargs)
        if nargs == ZERO_OR_MORE and isinstance(action.metavar, tuple) and len(action.metavar) == 2:
            shape = "[%s [%s ...]]"
        elif shape is None:
            if not isinstance(nargs, int):
                raise ValueError("invalid nargs value")
            shape = " ".join(["%s"] * nargs)
        return shape % _metavars(action, default_metavar, shape.count("%s"))


def _metavars(action: Action, default: str, count: int) -> tuple[str, ...]:
    name = action.metavar
    if name is None:
        name = default if action.choices is None else "{" + ",".join(map(str, action.choices)) + "}"
    return name if isinstance(name, tuple) else (name,) * count


def _squeeze(text: str) -> str:
    """Turns each run of ASCII white space into one space."""
    return b" ".join(text.encode().split()).decode().strip()


class RawDescriptionHelpFormatter(HelpFormatter):
    def _fill_text(self, text: str, width: int, indent: str) -> str:
        return "".join(indent + line for line in text.splitlines(True))


class RawTextHelpFormatter(RawDescriptionHelpFormatter):
    def _split_lines(self, text: str, width: int) -> list[str]:
        return text.splitlines()


class ArgumentDefaultsHelpFormatter(HelpFormatter):
    def _get_help_string(self, action: Action) -> str:
        text = action.help or ""
        omissible = action.option_strings or action.nargs in (OPTIONAL, ZERO_OR_MORE)
        if omissible and action.default is not SUPPRESS and "%(default)" not in text:
            return text + " (default: %(default)s)"
        return text


class MetavarTypeHelpFormatter(HelpFormatter):
    def _get_default_metavar_for_optional(self, action: Action) -> str:
        return action.type.__name__

    _get_default_metavar_for_positional = _get_default_metavar_for_optional
