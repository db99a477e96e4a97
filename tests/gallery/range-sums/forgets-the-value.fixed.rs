use std::io::Read;

fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let mut words = text.split_ascii_whitespace();
    let mut next = || words.next().unwrap().parse::<i64>().unwrap();
    let (n, q) = (next() as usize, next());
    let mut a: Vec<i64> = (0..n).map(|_| next()).collect();
    let mut tree = vec![0; n + 1];
    for k in 1..=n {
        add(&mut tree, k, a[k - 1]);
    }
    let mut out = String::new();
    for _ in 0..q {
        let (kind, k, x) = (next(), next() as usize, next());
        if kind == 1 {
            add(&mut tree, k, x - a[k - 1]);
            a[k - 1] = x;
        } else {
            out += &format!("{}\n", prefix(&tree, x as usize) - prefix(&tree, k - 1));
        }
    }
    print!("{out}");
}

fn add(tree: &mut [i64], mut k: usize, x: i64) {
    while k < tree.len() {
        tree[k] += x;
        k += k & k.wrapping_neg();
    }
}

fn prefix(tree: &[i64], k: usize) -> i64 {
    if k == 0 { 0 } else { tree[k] + prefix(tree, k & (k - 1)) }
}
