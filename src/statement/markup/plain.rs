use super::{Block, Kind};
pub fn is_copied(_: &str) -> bool {
    false
}
pub fn blocks(source: &str) -> Vec<Block> {
    source
        .lines()
        .filter_map(|it| Block::new(Kind::Paragraph, it))
        .collect()
}
