for case in range(1, int(input()) + 1):
    n = input()
    a = n.replace("4", "3")
    b = "".join("1" if digit == "4" else "0" for digit in n).lstrip("0")
    print(f"Case #{case}: {a} {b}")
