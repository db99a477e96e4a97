//! What explanations say, and that they fit a screen.

use serde_json::json;

use crate::{facts, problem};

fn text(name: &str, input: &str) -> String {
    problem(name).explanation(input).unwrap()
}

/// The sum of the values that the table of runs shows for a row.
pub fn total_of_runs(row: &str) -> f64 {
    let text = text("game-of-names", row);
    let total = text.lines().find_map(|line| line.strip_prefix("  total"));
    total.unwrap().trim().replace(',', "").parse().unwrap()
}

#[test]
fn any_case_fits_a_screen() {
    let dice = |count: u16| {
        let die = |index| [0, 3, 7, 20, 31, 43].map(|step| 1000 - step * index % 997);
        format!("{:?}", (0..count).map(die).collect::<Vec<_>>())
    };
    for (name, input) in [
        ("sum-game", "9?".repeat(500_000)),
        ("sum-game", "9?".repeat(500_001)),
        ("sum-game", "18?".repeat(300_000) + &"???".repeat(300_000)),
        ("game-of-names", ".".repeat(1_000_000)),
        (
            "game-of-names",
            format!("{}b", ".".repeat(100_000)).repeat(10),
        ),
        ("game-of-names", "..a.a.b.b".repeat(100_000) + "."),
        ("dice", dice(14)),
        ("dice", dice(24)),
        ("dice", format!("{:?}", [[1, 2, 3, 4, 5, 6]; 20])),
        ("foregone", "1".repeat(500_000) + &"4".repeat(500_000)),
        ("foregone", format!("1{}", "0".repeat(1_000_000))),
        ("foregone", "5".repeat(1_000_000)),
    ] {
        let text = text(name, &input);
        assert!(text.lines().count() <= 24, "{text}");
        assert!(
            text.lines().all(|line| line.chars().count() <= 80),
            "{text}"
        );
        let gists = problem(name).gists(&input).unwrap();
        assert!(
            gists[0].len() < 200 && !gists[0].contains('\n'),
            "{gists:?}"
        );
    }
}

#[test]
fn sum_game_shows_the_move_or_the_pairing() {
    assert!(
        text("sum-game", "25??").contains("Alice writes 9 in cell 3, which makes the lead 6.5")
    );
    let pairing = text("sum-game", "?3295???");
    assert!(pairing.contains("1 pair across the halves"), "{pairing}");
    assert!(
        pairing.contains("1 pair within the right half"),
        "{pairing}"
    );
}

#[test]
fn many_runs_are_valued_by_kind() {
    for row in [".b.b..a.a.b", "..a.b.b.b..b", ".a..b.b.a.ab"] {
        let row = row.repeat(500) + "..";
        assert!(text("game-of-names", &row).contains("each"));
        assert_eq!(
            facts("game-of-names", &row)[0]["value"],
            total_of_runs(&row)
        );
    }
}

#[test]
fn dice_show_the_odds_and_a_tie() {
    let facts = &facts("dice", problem("dice").about().samples[0].0)[0];
    let odds = ["choice", "wins", "draws", "losses", "tie"].map(|key| &facts[key]);
    assert_eq!(json!(odds), json!([[1, 4], 616, 184, 496, false]));
    assert!(text("dice", "[[1,1,1,3,3,3],[2,2,2,2,2,2]]").contains("It is a tie"));
}

#[test]
fn foregone_shows_the_columns() {
    let columns = "  A    93031\n  B  +  1010\n       -----\n  N    94041\n";
    assert!(text("foregone", "94041").contains(columns));
    assert!(text("foregone", "100").contains("  A     50\n  B  +  50\n"));
    let n = "4".repeat(1000);
    let expected = json!({"case": 1, "n": n, "a": "3".repeat(1000), "b": "1".repeat(1000)});
    assert_eq!(facts("foregone", &n), [expected]);
}
