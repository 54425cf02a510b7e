"""classify.py with the usual mistake: the resized picture's rows are not padded to 16 bytes.

A card answers with a bare 507018 at the synchronize.

    aclsh --product 310 classify_bug.py
"""

import acl
from acl import media
from classify import SIDE, Pipeline, check

with Pipeline() as p:
    decoded, resized = p.decode("stop.jpg"), p.picture(SIDE, SIDE, SIDE, SIDE)
    check(media.dvpp_vpc_resize_async(p.channel, decoded, resized, p.config, p.stream))
    print("the synchronize returned", acl.rt.synchronize_stream(p.stream))
