"""Formatting exceptions and stacks. traceback.go provides _format_frames, _format_message and _source_line."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType, TracebackType
    from typing import IO, Any, Iterable, Iterator

_HEADING = "Traceback (most recent call last):\n"
_OMITTED: Any = object()


class FrameSummary:
    def __init__(self, filename: str, lineno: int, name: str) -> None:
        self.filename, self.lineno, self.name = filename, lineno, name
        self.line = _source_line((filename, lineno, name)).strip()

    def __getitem__(self, position: int) -> Any:
        return (self.filename, self.lineno, self.name, self.line)[position]

    def __len__(self) -> int:
        return 4

    def __eq__(self, other: object) -> bool:
        return tuple(self) == tuple(other) if isinstance(other, (FrameSummary, tuple)) else NotImplemented

    def __repr__(self) -> str:
        return f"<FrameSummary file {self.filename}, line {self.lineno} in {self.name}>"


class StackSummary(list):
    def format(self) -> list[str]:
        return format_list(self)


def walk_tb(tb: TracebackType | None) -> Iterator[tuple[FrameType, int]]:
    while tb:
        yield tb.tb_frame, tb.tb_lineno
        tb = tb.tb_next


def _summarize(places: Iterable[tuple[FrameType, int]], limit: int | None) -> list[FrameSummary]:
    frames = [FrameSummary(frame.f_code.co_filename, line, frame.f_code.co_name) for frame, line in places]
    return frames[limit:] if limit and limit < 0 else frames[:limit]


def extract_tb(tb: TracebackType | None, limit: int | None = None) -> StackSummary:
    return StackSummary(_summarize(walk_tb(tb), limit))


def extract_stack(f: FrameType | None = None, limit: int | None = None) -> StackSummary:
    frame, places = f or sys._getframe(), []
    while frame:
        if places or frame.f_code.co_filename != "<frozen traceback>":
            places.append((frame, frame.f_lineno))
        frame = frame.f_back
    return StackSummary(reversed(_summarize(places, limit)))


def format_list(extracted_list: Iterable[FrameSummary | tuple]) -> list[str]:
    entries: list[str] = []
    for line in _format_frames([tuple(frame)[:3] for frame in extracted_list]).removeprefix(_HEADING).splitlines(True):
        entries.append(entries.pop() + line if line.startswith("    ") else line)
    return entries


def format_tb(tb: TracebackType | None, limit: int | None = None) -> list[str]:
    return format_list(extract_tb(tb, limit))


def format_stack(f: FrameType | None = None, limit: int | None = None) -> list[str]:
    return format_list(extract_stack(f, limit))


def format_exception_only(exc: Any, /, value: BaseException | None = _OMITTED) -> list[str]:
    error = exc if value is _OMITTED else value
    if error is None:
        return ["NoneType: None\n"]
    text = _format_message(error)
    notes = "".join(f"{note}\n" for note in getattr(error, "__notes__", ()))
    return text.splitlines(True) if isinstance(error, SyntaxError) else [text.removesuffix(notes), *notes.splitlines(True)]


def format_exception(exc: Any, /, value: BaseException | None = _OMITTED, tb: TracebackType | None = _OMITTED,
                     limit: int | None = None, chain: bool = True) -> list[str]:
    if (value is _OMITTED) != (tb is _OMITTED):
        raise ValueError("Both or neither of value and tb must be given")
    if value is _OMITTED:
        if exc is not None and not isinstance(exc, BaseException):
            raise TypeError(f"Exception expected for value, {type(exc).__name__} found")
        value, tb = exc, exc and exc.__traceback__
    lines, seen = [], set()
    while True:
        seen.add(id(value))
        frames = format_tb(tb, limit)
        lines[:0] = [_HEADING] * bool(frames) + frames + format_exception_only(value)
        if value is None or not chain:
            return lines
        if value.__cause__ is not None:
            value, link = value.__cause__, "The above exception was the direct cause of the following exception"
        else:
            value = None if value.__suppress_context__ else value.__context__
            link = "During handling of the above exception, another exception occurred"
        if value is None or id(value) in seen:
            return lines
        lines.insert(0, f"\n{link}:\n\n")
        tb = value.__traceback__


def format_exc(limit: int | None = None, chain: bool = True) -> str:
    return "".join(format_exception(*sys.exc_info(), limit, chain))


def _print(lines: Iterable[str], file: IO[str] | None) -> None:
    print(*lines, sep="", end="", file=sys.stderr if file is None else file)


def print_exception(exc: Any, /, value: BaseException | None = _OMITTED, tb: TracebackType | None = _OMITTED,
                    limit: int | None = None, file: IO[str] | None = None, chain: bool = True) -> None:
    _print(format_exception(exc, value, tb, limit, chain), file)


def print_exc(limit: int | None = None, file: IO[str] | None = None, chain: bool = True) -> None:
    _print([format_exc(limit, chain)], file)


def print_tb(tb: TracebackType | None, limit: int | None = None, file: IO[str] | None = None) -> None:
    _print(format_tb(tb, limit), file)


def print_stack(f: FrameType | None = None, limit: int | None = None, file: IO[str] | None = None) -> None:
    _print(format_stack(f, limit), file)
