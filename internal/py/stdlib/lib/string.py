"""Sets of characters, and $-templates."""

from _aclsh import unsupported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Mapping

ascii_lowercase = "abcdefghijklmnopqrstuvwxyz"
ascii_uppercase = ascii_lowercase.upper()
ascii_letters = ascii_lowercase + ascii_uppercase
digits, octdigits, hexdigits = "0123456789", "01234567", "0123456789abcdefABCDEF"
punctuation = "".join([c for c in map(chr, range(33, 127)) if not c.isalnum()])
whitespace = " \t\n\r\v\f"
printable = digits + ascii_letters + punctuation + whitespace


def capwords(s: str, sep: str | None = None) -> str:
    return (sep or " ").join([word.capitalize() for word in s.split(sep)])


def _placeholder(text: str) -> tuple[str, str]:
    """Returns the name with which text starts, and how it is written there; both are empty if there is none."""
    body = text.removeprefix("{")
    name = body[:len(body) - len(body.lstrip(ascii_letters + digits + "_"))]
    written = "{" + name + "}" if text.startswith("{") else name
    return (name, written) if name.isidentifier() and text.startswith(written) else ("", "")


class Template:
    delimiter = "$"

    def __init__(self, template: str) -> None:
        self.template = template

    def __init_subclass__(cls) -> None:
        for name in vars(cls).keys() & {"pattern", "idpattern", "braceidpattern", "flags"}:
            unsupported(f"string.Template.{name}")

    def substitute(self, mapping: Mapping | None = None, /, **kws: object) -> str:
        return self._fill({} if mapping is None else mapping, kws, strict=True)

    def safe_substitute(self, mapping: Mapping | None = None, /, **kws: object) -> str:
        return self._fill({} if mapping is None else mapping, kws, strict=False)

    def _fill(self, mapping: Mapping, named: dict[str, object], strict: bool) -> str:
        mark, rest, result = self.delimiter, self.template, ""
        while mark in rest:
            plain, _, rest = rest.partition(mark)
            name, written = _placeholder(rest)
            value = mark + written
            if rest.startswith(mark):
                written = mark
            elif not name and strict:
                lines = self.template.removesuffix(rest).splitlines()
                raise ValueError(f"Invalid placeholder in string: line {len(lines)}, col {len(lines[-1]) - len(mark) + 1}")
            elif name:
                try:
                    value = named[name] if name in named else mapping[name]
                except KeyError:
                    if strict:
                        raise
            result, rest = result + plain + str(value), rest[len(written):]
        return result + rest
