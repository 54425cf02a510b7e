"""Wrapping and indenting text."""

from _aclsh import unsupported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

_SPACES = "\t\n\v\f\r "


def _kind(c: str) -> str:
    """Returns a letter for a letter, 0 for a digit, ! for what may end a word, and c itself for a hyphen."""
    if c.isalnum() or c == "_":
        return "0" if c.isdecimal() else "a"
    return "!" if c in "!\"'&.,?" else "-" if c == "-" else " "


def _hyphenate(word: str) -> list[str]:
    """Splits a word after the hyphen of a compound, and around a dash such as --."""
    kinds, cuts, at = "".join(map(_kind, word)), [0], 0
    while (at := kinds.find("-", at)) >= 0:
        before, after = kinds[:at], kinds[at:].lstrip("-")
        end = len(word) - len(after)
        if end - at > 1 and before.endswith(("a", "0", "!")) and after.startswith(("a", "0")):
            cuts += at, end
        elif end - at == 1 and before.endswith(("aa", "a-a")) and after.startswith(("aa", "a-a")):
            cuts.append(end)
        at = end
    return [word[start:stop] for start, stop in zip(cuts, cuts[1:] + [len(word)])]


class TextWrapper:
    def __init__(self, width: int = 70, initial_indent: str = "", subsequent_indent: str = "", expand_tabs: bool = True,
                 replace_whitespace: bool = True, fix_sentence_endings: bool = False, break_long_words: bool = True,
                 drop_whitespace: bool = True, break_on_hyphens: bool = True, tabsize: int = 8, *,
                 max_lines: int | None = None, placeholder: str = " [...]") -> None:
        self.width, self.initial_indent, self.subsequent_indent = width, initial_indent, subsequent_indent
        self.expand_tabs, self.tabsize, self.replace_whitespace = expand_tabs, tabsize, replace_whitespace
        self.fix_sentence_endings, self.drop_whitespace = fix_sentence_endings, drop_whitespace
        self.break_long_words, self.break_on_hyphens = break_long_words, break_on_hyphens
        self.max_lines, self.placeholder = max_lines, placeholder

    def _pieces(self, text: str) -> list[str]:
        """Returns the words and the gaps between them."""
        if self.expand_tabs:
            text = text.expandtabs(self.tabsize)
        if self.replace_whitespace:
            text = text.translate(dict.fromkeys(map(ord, _SPACES), " "))
        runs: list[str] = []
        for c in text:
            if runs and (c in _SPACES) == (runs[-1][0] in _SPACES):
                runs[-1] += c
            else:
                runs.append(c)
        return [piece for run in runs for piece in (_hyphenate(run) if self.break_on_hyphens and "-" in run else [run])]

    def _take_line(self, pending: list[str], room: int) -> list[str]:
        """Removes a line's worth of pieces from the end of pending."""
        line, left = [], room
        while pending and len(pending[-1]) <= left:
            left -= len(pending[-1])
            line.append(pending.pop())
        if pending and len(word := pending[-1]) > room:
            if self.break_long_words:
                cut = left if room > 0 else 1
                hyphen = word.rfind("-", 0, cut) if self.break_on_hyphens else 0
                if hyphen > 0 and word[:hyphen].strip("-"):
                    cut = hyphen + 1
                line.append(word[:cut])
                pending[-1] = word[cut:]
            elif not line:
                line.append(pending.pop())
        if self.drop_whitespace and line and not line[-1].strip():
            line.pop()
        return line

    def _truncate(self, lines: list[str], indent: str, line: list[str]) -> list[str]:
        """Ends the text with the placeholder, after as much of line as fits."""
        for n in range(len(line), 0, -1):
            last = indent + "".join(line[:n]) + self.placeholder
            if line[n - 1].strip() and len(last) <= self.width:
                return [*lines, last]
        if lines and len(last := lines[-1].rstrip() + self.placeholder) <= self.width:
            return [*lines[:-1], last]
        return [*lines, indent + self.placeholder.lstrip()]

    def wrap(self, text: str) -> list[str]:
        if self.fix_sentence_endings:
            unsupported("textwrap's fix_sentence_endings")
        if self.width <= 0:
            raise ValueError(f"invalid width {self.width!r} (must be > 0)")
        if self.max_lines is not None:
            last_indent = self.subsequent_indent if self.max_lines > 1 else self.initial_indent
            if len(last_indent + self.placeholder.lstrip()) > self.width:
                raise ValueError("placeholder too large for max width")
        pending, lines = self._pieces(text)[::-1], []
        while pending:
            indent = self.subsequent_indent if lines else self.initial_indent
            if self.drop_whitespace and lines and not pending[-1].strip():
                pending.pop()
            if not (line := self._take_line(pending, self.width - len(indent))):
                continue
            whole = indent + "".join(line)
            if self.max_lines is not None and len(lines) + 1 >= self.max_lines:
                more = len(pending) > 1 or pending and (pending[0].strip() or not self.drop_whitespace)
                if more or len(whole) > self.width:
                    return self._truncate(lines, indent, line)
            lines.append(whole)
        return lines

    def fill(self, text: str) -> str:
        return "\n".join(self.wrap(text))


def wrap(text: str, width: int = 70, **kwargs: Any) -> list[str]:
    return TextWrapper(width, **kwargs).wrap(text)


def fill(text: str, width: int = 70, **kwargs: Any) -> str:
    return TextWrapper(width, **kwargs).fill(text)


def shorten(text: str, width: int, **kwargs: Any) -> str:
    return fill(" ".join(text.split()), width, max_lines=1, **kwargs)


def dedent(text: str) -> str:
    lines = [line if line.strip(" \t") else "" for line in text.split("\n")]
    margins = [line[:len(line) - len(line.lstrip(" \t"))] for line in lines if line]
    common = min(margins, default="")
    while not all(margin.startswith(common) for margin in margins):
        common = common[:-1]
    return "\n".join(line[len(common):] for line in lines)


def indent(text: str, prefix: str, predicate: Callable[[str], object] | None = None) -> str:
    return "".join(prefix + line if (predicate or str.strip)(line) else line for line in text.splitlines(True))
