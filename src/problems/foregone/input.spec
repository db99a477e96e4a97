t: 1..100
repeat t { n: 2..1e100-1 where "4" in str(n) }
