"""Says why a module has no such attribute. Nothing stands in for what is lacking, as programs probe with hasattr."""

from aclsh import _table

_LONGEST = 60  # name that gets or is a suggestion


def why(module: str, attribute: str) -> str:
    """Returns what follows CPython's own message."""
    name = f"{module}.{attribute}"
    if name in _table.KERNEL_NAMES:
        return ": kernels run only in aclsh's interpreter"
    if name in _table.LACKING:
        return f": aclsh does not support {name}"
    if attribute in _table.CONSTANTS:
        return f": pyACL exports no constants, so write {attribute} = {_table.CONSTANTS[attribute]}"
    siblings = []
    for row in _table.ROWS.values():
        owner, _, base = row.name.rpartition(".")
        if base == attribute:
            return f". Did you mean: '{row.name}'?"
        if owner == module:
            siblings.append(base)
    nearest = _nearest(attribute, siblings)
    return f". Did you mean: '{nearest}'?" if nearest else ""


def _nearest(name: str, candidates: list[str]) -> str:
    """Picks as the interpreter does, in internal/english."""
    best, best_cost = "", 2 * len(name)
    for candidate in candidates:
        allowed = min((len(name) + len(candidate) + 3) // 3, best_cost - 1)
        if len(name) <= _LONGEST and 2 * abs(len(name) - len(candidate)) <= allowed:
            cost = _edit_cost(name, candidate)
            if cost <= allowed:
                best, best_cost = candidate, cost
    return best


def _edit_cost(a: str, b: str) -> int:
    """A change of case costs 1, and any other edit 2, swapping two neighbours included."""
    rows = [[2 * j for j in range(len(b) + 1)]]
    for i, x in enumerate(a, 1):
        row = [2 * i]
        for j, y in enumerate(b, 1):
            change = 0 if x == y else 1 if x.lower() == y.lower() else 2
            cost = min(rows[-1][j - 1] + change, rows[-1][j] + 2, row[-1] + 2)
            if i > 1 and j > 1 and x == b[j - 2] and a[i - 2] == y:
                cost = min(cost, rows[-2][j - 2] + 2)
            row.append(cost)
        rows.append(row)
    return rows[-1][-1]
