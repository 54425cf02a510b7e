"""Where CPython keeps these names of json."""

from json import JSONDecodeError, JSONDecoder
