t: 1..2e5
repeat t {
  n: 1..2e5
  s: /[ab.]{n}/ where "aa" not in s and "bb" not in s
}
where sum(n) <= 2e5
