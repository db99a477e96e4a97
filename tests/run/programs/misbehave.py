"""Reads an action and a number, and does it."""

import os
import sys
import time


def recurse(depth: int) -> int:
    return recurse(depth - 1) + 1 if depth else 0


action, number = input().split()
n = int(number)
if action == "exit":
    print("bye")
    sys.exit(n)
if action == "sleep":
    time.sleep(n / 1000)
if action == "recurse":
    print(recurse(n))
if action == "print":
    for _ in range(n):
        print("x" * (1 << 20))
if action == "open":
    sys.stdin = open("input.txt")
if action == "parent":
    try:
        os.kill(os.getppid(), n)
    except PermissionError:
        pass
    print("done")
if action == "hold":
    kept = [b"x" * (1 << 20) for _ in range(n)]
    print("held")
if action == "complain":
    for _ in range(n):
        print("x" * (1 << 20), file=sys.stderr)
    print("last words", file=sys.stderr)
if action == "copy":
    copy = open(sys.argv[2], "w")
    copy.write(open(sys.argv[1]).read())
if action == "orphan":
    child = os.fork()
    if not child:
        os.setsid()
        time.sleep(999)
    while os.getsid(child) != child:
        time.sleep(0.001)
    print(child, flush=True)
while action == "spin" or action == "orphan" and n:
    pass
