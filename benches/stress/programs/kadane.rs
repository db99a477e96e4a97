//! The greatest sum of a run, in one pass.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let (mut best, mut sum) = (i64::MIN, 0);
    for token in input.split_ascii_whitespace().skip(1) {
        let x: i64 = token.parse().unwrap();
        sum = sum.max(0) + x;
        best = best.max(sum);
        // FAULT if x < -5 { sum = 0; }
    }
    println!("{best}");
}
