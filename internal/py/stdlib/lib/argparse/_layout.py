"""Arranges usage and help on the page."""

import os

from argparse._actions import SUPPRESS, Action

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import ArgumentParser, _ArgumentGroup

NARROWEST = 11  # text is never wrapped to fewer columns


class Layout:
    def __init__(self, parser: ArgumentParser) -> None:
        self.parser = parser
        self.style = style = parser._get_formatter()
        self.prog, self.step, self.width = style._prog, style._indent_increment, style._width
        if self.width is None:
            columns = os.environ.get("COLUMNS", "")
            self.width = (columns.isdecimal() and int(columns) or 80) - 2

    def version(self, text: str) -> str:
        return tidy(self.paragraph(text))

    def usage(self, actions: list[Action], prefix: str = "usage: ") -> str:
        written = self.parser.usage
        if written is SUPPRESS:
            return ""
        if written is not None:
            return tidy(prefix + written % {"prog": self.prog})
        options = self.synopsis([a for a in actions if a.option_strings])
        positionals = self.synopsis([a for a in actions if not a.option_strings])
        ordered = sorted(actions, key=lambda a: not a.option_strings)
        line = prefix + " ".join(filter(None, [self.prog, self.synopsis(ordered)]))
        if len(line) <= self.width or not actions:
            return tidy(line)
        return tidy(self.fold(prefix, units(options), units(positionals)))

    def fold(self, prefix: str, options: list[str], positionals: list[str]) -> str:
        """Spreads a long usage line over several, with the positionals on lines of their own."""
        margin = len(prefix) + len(self.prog) + 1
        if margin - 1 <= 0.75 * self.width:
            first, second = (options, positionals) if options else (positionals, [])
            rows = pack([self.prog, *first], self.width - len(prefix), self.width - margin)
            rows += pack(second, self.width - margin, self.width - margin)
        else:  # the program's name takes a line to itself
            margin = len(prefix)
            room = self.width - margin
            rows = pack(options + positionals, room, room)
            if len(rows) > 1:
                rows = pack(options, room, room) + pack(positionals, room, room)
            rows.insert(0, self.prog)
        return prefix + ("\n" + " " * margin).join(rows)

    def synopsis(self, actions: list[Action]) -> str:
        parts, at = [], 0
        while at < len(actions):
            group = next((g for g in self.parser._mutually_exclusive_groups
                          if g._group_actions and actions[at:at + len(g._group_actions)] == g._group_actions), None)
            members = group._group_actions if group else actions[at:at + 1]
            at += len(members)
            texts = [self.mention(a, group is not None) for a in members if a.help is not SUPPRESS]
            text = " | ".join(texts)
            if group and texts and not group.required:
                text = f"[{text}]"
            elif len(texts) > 1:
                text = f"({text})"
            parts.append(text)
        return " ".join(filter(None, parts))

    def mention(self, action: Action, in_group: bool) -> str:
        style = self.style
        if not action.option_strings:
            text = style._format_args(action, style._get_default_metavar_for_positional(action))
            return text[1:-1] if in_group and text.startswith("[") and text.endswith("]") else text
        if action.nargs == 0:
            text = action.format_usage()
        else:
            values = style._format_args(action, style._get_default_metavar_for_optional(action))
            text = f"{action.option_strings[0]} {values}"
        return text if action.required or in_group else f"[{text.rstrip()}]"

    def help(self) -> str:
        parser = self.parser
        shown = [a for group in parser._action_groups for a in group._group_actions if a.help is not SUPPRESS]
        names = [self.style._format_action_invocation(a) for action in shown for a in (action, *subcommands(action))]
        limit = min(self.style._max_help_position, max(self.width - 20, 2 * self.step))
        column = min(max(map(len, names), default=0) + self.step + 2, limit)
        sections = [self.section(group, column) for group in parser._action_groups]
        return tidy("".join([self.usage(parser._actions), "\n", self.paragraph(parser.description), *sections,
                             self.paragraph(parser.epilog)]))

    def paragraph(self, text: str | None, indent: int = 0) -> str:
        if text is None or text is SUPPRESS:
            return ""
        if "%(prog)" in text:
            text %= {"prog": self.prog}
        return self.style._fill_text(text, max(self.width - indent, NARROWEST), " " * indent) + "\n\n"

    def section(self, group: _ArgumentGroup, column: int) -> str:
        body = self.paragraph(group.description, self.step)
        body += "".join(self.entry(a, self.step, column) for a in group._group_actions if a.help is not SUPPRESS)
        heading = "" if group.title in (None, SUPPRESS) else f"{group.title}:\n"
        return body and f"\n{heading}{body}\n"

    def entry(self, action: Action, indent: int, column: int) -> str:
        """Returns an argument's name, with its help from the given column on."""
        rows = [" " * indent + self.style._format_action_invocation(action)]
        text = self.style._expand_help(action) if action.help and action.help.strip() else ""
        lines = self.style._split_lines(text, max(self.width - column, NARROWEST)) if text else []
        if action.help and len(rows[0]) + 2 <= column:
            rows[0] = rows[0].ljust(column) + (lines.pop(0) if lines else "")
        rows += [" " * column + line for line in lines]
        return "\n".join(rows) + "\n" + "".join(self.entry(a, indent + self.step, column) for a in subcommands(action))


def subcommands(action: Action) -> list[Action]:
    return getattr(action, "_choices_actions", [])


def units(synopsis: str) -> list[str]:
    """Splits a synopsis where a line may break, which is not inside brackets."""
    words, result = synopsis.split(), []
    while words:
        closer = {"[": "]", "(": ")"}.get(words[0][0], "")
        n = next((i for i, word in enumerate(words, 1) if word.endswith(closer)), 1)
        result.append(" ".join(words[:n]))
        del words[:n]
    return result


def pack(words: list[str], first_room: int, room: int) -> list[str]:
    rows: list[str] = []
    for word in words:
        if rows and len(rows[-1]) + 1 + len(word) <= (first_room if len(rows) == 1 else room):
            rows[-1] += " " + word
        else:
            rows.append(word)
    return rows


def tidy(page: str) -> str:
    while "\n\n\n" in page:
        page = page.replace("\n\n\n", "\n\n")
    return page and page.strip("\n") + "\n"
