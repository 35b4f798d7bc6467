"""The reference's examples, by operation. Left to itself, it would make up a hand of four 0s.

Those of a table can be sent in this order to hand 1 of a table that has just been seated.
"""

from random import Random

import msgspec

from games.big_two.random_play import random_record

_RECORD = msgspec.to_builtins(random_record(Random(1), number=1))

REQUEST_EXAMPLES: dict[str, dict[str, object]] = {
    "postEvents": {"A new event": {"slug": "spring-cup", "name": "Spring cup"}},
    "postVerdicts": {"A hand of Big Two": _RECORD},
    "postReplays": {"A hand of Big Two": _RECORD},
    "postShuffle": {"The first deal": {"number": 1, "version": 0}},
    "postMisdeal": {"Void that deal": {"number": 1, "version": 1, "reason": "A card was seen"}},
    "postDeal": {"Deal again": {"number": 1, "version": 2}},
    "putHand": {
        "Seat 1 wins": {"cards_left": [0, 3, 5, 8]},
        "Correct it": {"cards_left": [0, 3, 5, 9], "replaces": 1, "reason": "Miscounted"},
    },
    "putRecord": {"Attach a record": {"record": _RECORD}},
    "postUpholdResult": {"The entry stands": {"version": 2, "reason": "The record is wrong"}},
    "postTakeRecordedResult": {"The record stands": {"replaces": 2, "reason": "The players agree"}},
    "postVoid": {"Play it again": {"replaces": 3, "reason": "A spectator gave a hint"}},
}
