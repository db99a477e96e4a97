use std::io::Read;

fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let mut words = text.split_ascii_whitespace();
    let mut next = || words.next().unwrap().parse::<i64>().unwrap();
    let (n, capacity) = (next(), next() as usize);
    let mut best = vec![0; capacity + 1];
    for _ in 0..n {
        let (weight, value) = (next() as usize, next());
        for room in weight..=capacity {
            best[room] = best[room].max(best[room - weight] + value);
        }
    }
    println!("{}", best[capacity]);
}
