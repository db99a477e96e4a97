use std::io::Read;

fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let mut words = text.split_ascii_whitespace();
    let mut next = || words.next().unwrap().parse::<i64>().unwrap();
    let n = next() as usize;
    let mut ending = vec![0; 100_005];
    for i in 1..=n {
        ending[i] = next() + ending[i - 1].max(0);
    }
    println!("{}", ending[1..=n].iter().max().unwrap());
}
