"""Families that have been scored, each with the changes that would improve it.

The order search returns to the same families again and again, so it names them by their entry here.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from genewire.arrays import Bits, Floats, Ints
from genewire.compiled import inlined, step
from genewire.methods.bayes.scores import Score, evaluate
from genewire.methods.bayes.space import MIN_GAIN, Space, place_of, toggle

# What a full memo answers: a family that scores minus infinity, and so is never chosen.
FULL = 0
SIZE, FIRST, LAST, WEAKEST = range(4)
_ENTRIES, _WISHES, _OVERFLOWED = range(3)


class Memo(NamedTuple):
    table: Ints  # open addressing, from a key to its entry
    keys: Bits
    scores: Floats
    removals: Floats  # the gain from removing the weakest parent
    facts: Ints  # (entries, 4): SIZE, the FIRST and LAST of its wishes, and the WEAKEST slot
    slots: Ints  # (entries, max_parents + 1)
    wishes: Ints  # the slots that each family would gain by adding
    wish_gains: NDArray[np.float32]
    used: Ints
    gains: Floats  # scratch


def new_memo(space: Space, entries: int) -> Memo:
    n_slots = space.allowed.shape[1]
    wishes = entries * min(n_slots, 16 + n_slots // 16) + n_slots
    memo = Memo(
        table=np.zeros(1 << (3 * entries // 2).bit_length(), np.int32),
        keys=np.empty(entries, np.uint64),
        scores=np.empty(entries),
        removals=np.empty(entries),
        facts=np.empty((entries, 4), np.int64),
        slots=np.empty((entries, space.max_parents + 1), np.int64),
        wishes=np.empty(wishes, np.int16),
        wish_gains=np.empty(wishes, np.float32),
        used=np.array([1, 0, 0]),
        gains=np.empty(n_slots),
    )
    memo.scores[FULL] = memo.removals[FULL] = -np.inf
    memo.facts[FULL] = 0
    return memo


@step
def overflowed(memo: Memo) -> bool:
    return memo.used[_OVERFLOWED] != 0


@step
def _mix(number: int) -> np.uint64:
    """The finaliser of SplitMix64."""
    bits = np.uint64(number) + np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@step
def entry_for(score: Score, space: Space, memo: Memo, child: int, slots: Ints, k: int) -> int:
    key = _mix(-1 - child)
    for place in range(k):
        key ^= _mix(slots[place])
    return _find(score, space, memo, child, key, slots, k, -1)


@inlined
def toggled(score: Score, space: Space, memo: Memo, child: int, entry: int, slot: int) -> int:
    """The entry of the same family with one parent added or removed."""
    if entry == FULL:
        return FULL
    key, k = memo.keys[entry] ^ _mix(slot), memo.facts[entry, SIZE]
    return _find(score, space, memo, child, key, memo.slots[entry], k, slot)


@inlined
def _find(
    score: Score,
    space: Space,
    memo: Memo,
    child: int,
    key: np.uint64,
    slots: Ints,
    k: int,
    change: int,
) -> int:
    mask = memo.table.size - 1
    at = np.int64(key >> np.uint64(1)).item() & mask
    while memo.table[at] != FULL:
        if memo.keys[memo.table[at]] == key:
            return np.int64(memo.table[at]).item()
        at = (at + 1) & mask
    return _enter(score, space, memo, child, key, slots, k, change, at)


@step
def _enter(
    score: Score,
    space: Space,
    memo: Memo,
    child: int,
    key: np.uint64,
    slots: Ints,
    k: int,
    change: int,
    at: int,
) -> int:
    entry, last, gains = memo.used[_ENTRIES], memo.used[_WISHES], memo.gains
    if entry == memo.keys.size or last + gains.size > memo.wishes.size:
        memo.used[_OVERFLOWED] = 1
        return FULL

    own = memo.slots[entry]
    for place in range(k):
        own[place] = slots[place]
    if change >= 0:
        k = toggle(own, k, change)
    # A full family still has wishes: it may swap its weakest parent for one.
    memo.scores[entry] = evaluate(score, space, child, own, k, k <= space.max_parents, gains)
    weakest, removal = -1, -np.inf
    for place in range(k):
        if gains[own[place]] > removal:
            weakest, removal = own[place], gains[own[place]]
        gains[own[place]] = -np.inf
    memo.facts[entry, SIZE], memo.facts[entry, FIRST] = k, last
    for slot in range(gains.size):
        memo.wishes[last], memo.wish_gains[last] = slot, gains[slot]
        last += gains[slot] > MIN_GAIN
    memo.facts[entry, LAST], memo.facts[entry, WEAKEST] = last, weakest
    memo.removals[entry], memo.keys[entry], memo.table[at] = removal, key, entry
    memo.used[_ENTRIES], memo.used[_WISHES] = entry + 1, last
    return entry


@inlined
def has_parent(memo: Memo, entry: int, slot: int) -> bool:
    return place_of(memo.slots[entry], memo.facts[entry, SIZE], slot) >= 0
