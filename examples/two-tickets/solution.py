n, s = map(int, input().split())
p = list(map(int, input().split()))
ticket_at = {price: number for number, price in enumerate(p, 1)}
for number, price in enumerate(p, 1):
    if s - price in ticket_at:
        print(number, ticket_at[s - price])
        break
else:
    print(-1)
