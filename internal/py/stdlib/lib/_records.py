"""The tuples with named fields that sys, time and os return."""


class Record(tuple):
    _fields: tuple[str, ...] = ()

    def __getattr__(self, name: str) -> object:
        if name not in self._fields:
            raise AttributeError(f"'{self._title()}' object has no attribute '{name}'")
        return self[self._fields.index(name)]

    def _title(self) -> str:
        return f"{type(self).__module__}.{type(self).__name__}"

    def __repr__(self) -> str:
        return f"{self._title()}({', '.join(f'{name}={item!r}' for name, item in zip(self._fields, self))})"


def record_type(module: str, name: str, fields: str) -> type:
    return type(name, (Record,), {"__module__": module, "_fields": tuple(fields.split())})


version_info = record_type("sys", "version_info", "major minor micro releaselevel serial")((3, 11, 0, "final", 0))
implementation = record_type("sys", "implementation", "name version")(("aclsh", version_info))
float_info = record_type(
    "sys", "float_info", "max max_exp max_10_exp min min_exp min_10_exp dig mant_dig epsilon radix rounds"
)((1.7976931348623157e308, 1024, 308, 2.2250738585072014e-308, -1021, -307, 15, 53, 2.220446049250313e-16, 2, 1))
