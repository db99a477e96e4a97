impl Solution {
    pub fn sum_game(num: String) -> bool {
        let tally = |half: &str| {
            let sum: i32 = half.chars().filter_map(|c| c.to_digit(10)).sum::<u32>() as i32;
            (sum, half.matches('?').count() as i32)
        };
        let (left, right) = num.split_at(num.len() / 2);
        let ((a, p), (b, q)) = (tally(left), tally(right));
        (p + q) % 2 == 1 || a - b != (q - p) / 2 * 9
    }
}
