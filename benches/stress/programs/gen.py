"""The generator that other stress testers need: a list of up to 20 numbers."""

import random
import sys

random.seed(sys.argv[1] if len(sys.argv) > 1 else None)
n = random.randint(1, 20)
print(n)
print(*(random.randint(-1000, 1000) for _ in range(n)))
