"""Seeded changes to well-formed data. Random bytes seldom get past a parser's first line, and these do."""

import json
import os
from collections import defaultdict
from itertools import islice
from math import ceil
from random import Random

NUMBERS = [0, -1, 1, 2, 7, 255, 1001, 2001, 2303, 65_536, 2**31 - 1, -(2**31), 2**63 - 1, 10**30]
FRACTIONS = [0.0, -0.5, 1e-300, 0.1, 1e9, -3e38, 1e308]
TEXTS = [
    "",
    " ",
    "x",
    "铁块",
    "0",
    "-1",
    "a.b[",
    "../x",
    "\0",
    "x" * 5000,
    "0001-01-01T00:00:00Z",
    "9999-12-31T23:59:59Z",
]
OTHERS = [None, True, [], {}, [[]], [None], [0, 0], {"x": 1}]

SCALE = int(os.environ.get("SPHERESIM_FUZZ", "1"))
"""For a wider search, a multiple of the usual number of cases."""
SEED = int(os.environ.get("SPHERESIM_FUZZ_SEED", "0"))


def places(data, where=()):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ():
        yield (*where, key)
        yield from places(value, (*where, key))


def mutants(data, count, seed=0):
    """Pairs of a description and a copy with one change. A member is as likely in a short list as in a long one."""
    random, text, by_member = Random(f"{SEED} {seed}"), json.dumps(data), defaultdict(list)
    for where in places(data):
        by_member[tuple(key for key in where if not str(key).isdigit()), len(where)].append(where)
    groups = list(by_member.values())
    for _ in range(count * SCALE if groups else 0):
        *above, key = where = random.choice(random.choice(groups))
        copy = parent = json.loads(text)
        for step in above:
            parent = parent[step]
        yield f"{'.'.join(map(str, where))} {_change(parent, key, random)}", copy


def _change(parent, key, random):
    value, draw = parent[key], random.random()
    if draw < 0.1:
        del parent[key]
        return "removed"
    if draw < 0.25 or value is None:
        choices = NUMBERS + FRACTIONS + TEXTS + OTHERS
    elif isinstance(value, bool):
        choices = [not value]
    elif isinstance(value, int | float):
        choices = [*NUMBERS, value + 1, value - 1, -value, *(FRACTIONS if isinstance(value, float) else ())]
    elif isinstance(value, list):
        choices = [[], value[1:], value[:-1], value[::-1], value * 2]
    else:
        choices = [*TEXTS, value.upper(), value[:-1]] if isinstance(value, str) else [{}, None]
    parent[key] = random.choice(choices)
    return f"= {parent[key]!r:.40}"


def damaged(content, count, seed=0):
    """Pairs of a description and a copy of some bytes, with a stretch cut out, repeated or overwritten."""
    random = Random(f"{SEED} {seed}")
    for _ in range(count * SCALE):
        start = random.randrange(len(content))
        end = start + random.choice([0, 1, 1, 4, 40, len(content)])
        noise = random.choice(
            [b"", content[start:end] * 2, random.randbytes(2), bytes([random.choice(b'"\\{[,:-e\0')])]
        )
        yield f"[{start}:{end}] = {noise!r:.40}", content[:start] + noise + content[end:]


def of_each(samples, change, count):
    """So many cases in all, of samples by name, taken in a seeded order."""
    names = Random(SEED).sample(sorted(samples), min(count, len(samples)) if SCALE == 1 else len(samples))
    for name in names:
        cases = islice(change(samples[name], count, name), ceil(count * SCALE / len(names)))
        yield from ((f"{name}: {description}", case) for description, case in cases)
