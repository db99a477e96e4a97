stack = []
for _ in range(int(input())):
    command, *x = input().split()
    if command == "push":
        stack.append(int(x[0]))
    elif command == "pop":
        del stack[-1:]
    else:
        print(min(stack, default=-1))
