"""Command-line parsing.

_actions says what each kind of argument does, _parser declares arguments,
_reader matches a command line against them, and _layout, which is loaded only
when needed, arranges usage and help for the formatters in _formatters.
"""

from argparse._actions import (ONE_OR_MORE, OPTIONAL, PARSER, REMAINDER, SUPPRESS, ZERO_OR_MORE, Action, ArgumentError,
                               ArgumentTypeError, BooleanOptionalAction, FileType, Namespace, _SubParsersAction)
from argparse._formatters import (ArgumentDefaultsHelpFormatter, HelpFormatter, MetavarTypeHelpFormatter,
                                  RawDescriptionHelpFormatter, RawTextHelpFormatter)
from argparse._parser import ArgumentParser, _ArgumentGroup, _MutuallyExclusiveGroup
