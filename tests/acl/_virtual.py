"""What the cases of virtual.py share."""
from checks import ok, rt

G = 2 << 20


def prop(device=0):
    return {"handleType": 0, "allocationType": 0, "memAttr": 4, "location": {"id": device, "type": 1}, "reserve": 0}


def reserve(granules):
    return ok(rt.reserve_mem_address(granules * G, 0, 0, 0))  # aclsh: ignore leak


def physical(device=0):
    return ok(rt.malloc_physical(G, prop(device), 0))  # aclsh: ignore leak


def place(address, pages):
    ok(rt.map_mem(address, G, 0, pages, 0))  # aclsh: ignore leak
