# The ways to make all roads one-way so that each town has one road in and one out, modulo 998244353.
n m: 1..2e5
repeat m { u v: 1..n }
where simple(u, v)
