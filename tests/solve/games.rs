//! The theory of both games against the search.

use std::collections::HashSet;
use std::fmt::Debug;

use upsolve::problems::game::{Player, Rules, Search, Theory};
use upsolve::problems::{game_of_names, sum_game};

use crate::{problem, rows, strings};

/// Checks the winner and the recommended move, and returns the winner.
fn check<G: Theory + Debug>(search: &mut Search<G>, position: &G) -> Player
where
    G::Move: PartialEq,
{
    let winner = search.winner(position);
    assert_eq!(position.winner(), winner, "{position:?}");
    match position.best_move() {
        None => assert!(position.moves().next().is_none(), "{position:?}"),
        Some(best) => {
            assert!(position.moves().any(|step| step == best), "{position:?}");
            assert_eq!(search.winner(&position.after(best)), winner, "{position:?}");
        }
    }
    winner
}

/// Checks every start, and every position that Bob can face after one move. Returns the winners.
fn check_both_turns<G: Theory + Debug>(starts: impl Iterator<Item = G>) -> Vec<Player>
where
    G::Move: PartialEq,
{
    let (mut search, mut seen) = (Search::default(), HashSet::new());
    let check_start = |start: G| {
        for next in start.moves().map(|step| start.after(step)) {
            if seen.insert(next.clone()) {
                check(&mut search, &next);
            }
        }
        check(&mut search, &start)
    };
    starts.map(check_start).collect()
}

fn lines(winners: &[Player], alice: &str, bob: &str) -> String {
    winners
        .iter()
        .map(|&winner| if winner == Player::Alice { alice } else { bob })
        .collect()
}

#[test]
fn every_sum_game_to_length_6() {
    let nums: Vec<_> = [2, 4, 6]
        .into_iter()
        .flat_map(|length| strings("0123456789?", length))
        .collect();
    let winners = check_both_turns(nums.iter().map(|num| sum_game::Position::new(num).unwrap()));
    let answers = problem("sum-game").answer(&nums.join("\n")).unwrap();
    assert!(answers == lines(&winners, "true\n", "false\n"));
}

#[test]
fn every_game_of_names_to_length_12() {
    let rows: Vec<_> = rows(12).collect();
    let winners = check_both_turns(
        rows.iter()
            .map(|row| game_of_names::Position::new(row).unwrap()),
    );
    let cases = rows.iter().map(|row| format!("{}\n{row}\n", row.len()));
    let input = format!("{}\n{}", rows.len(), cases.collect::<String>());
    let game = problem("game-of-names");
    assert!(game.answer(&input).unwrap() == lines(&winners, "alice\n", "bob\n"));

    // The answer comes from counting, and the explanation's table from the runs' values.
    for ((row, winner), facts) in rows
        .iter()
        .zip(winners)
        .zip(crate::facts("game-of-names", &input))
    {
        if row.contains('.') && row != "." {
            let total = crate::explanations::total_of_runs(row);
            assert_eq!(total > 0.0, winner == Player::Alice, "{row}");
            assert_eq!(facts["value"], total, "{row}");
        }
    }
}

#[test]
fn explained_moves_win() {
    let mut search = Search::default();
    for num in strings("0123456789?", 4) {
        let facts = &crate::facts("sum-game", &num)[0];
        let start = sum_game::Position::new(&num).unwrap();
        let alice_wins = search.winner(&start) == Player::Alice;
        assert_eq!(facts["winner"] == "alice", alice_wins, "{num}");
        assert_eq!(
            facts["move"].is_object(),
            alice_wins && num.contains('?'),
            "{num}"
        );
        if let Some(cell) = facts["move"]["index"].as_u64() {
            let (index, digit) = (
                cell as usize - 1,
                facts["move"]["digit"].as_u64().unwrap() as u8,
            );
            assert_eq!(&num[index..=index], "?");
            let next = start.after(sum_game::Move { index, digit });
            assert_eq!(search.winner(&next), Player::Alice, "{num}");
        }
    }
    let mut search = Search::default();
    for row in rows(9) {
        let facts = &crate::facts("game-of-names", &row)[0];
        let start = game_of_names::Position::new(&row).unwrap();
        let alice_wins = search.winner(&start) == Player::Alice;
        assert_eq!(facts["winner"] == "alice", alice_wins, "{row}");
        assert_eq!(facts["move"].is_object(), alice_wins, "{row}");
        if let Some(cell) = facts["move"]["index"].as_u64() {
            let index = start
                .moves()
                .find(|&index| index + 1 == cell as usize)
                .unwrap();
            assert_eq!(search.winner(&start.after(index)), Player::Alice, "{row}");
        }
    }
}

#[test]
fn a_match_names_the_move_that_threw_the_win_away() {
    let play = |name, position, step| {
        let mut game = (problem(name).game().unwrap().start)(position).unwrap();
        game.play(step).map(|played| played.missed)
    };
    assert_eq!(
        play("sum-game", "25??", "3 0"),
        Ok(Some("9 in cell 3".into()))
    );
    assert_eq!(play("sum-game", "25??", "4, 8"), Ok(None));
    assert_eq!(
        play("sum-game", "18??", "3 0"),
        Ok(None),
        "there was no win to lose"
    );
    assert_eq!(
        play("game-of-names", "..b", "2"),
        Ok(Some("a in cell 1".into()))
    );
    for (step, fault) in [
        ("1 5", "already filled"),
        ("5 5", "1 to 4"),
        ("3 10", "0 to 9"),
        ("3", "and a digit"),
    ] {
        assert!(
            play("sum-game", "25??", step).unwrap_err().contains(fault),
            "{step}"
        );
    }
    assert!(
        play("game-of-names", "a..", "2")
            .unwrap_err()
            .contains("your own name")
    );
}

#[test]
fn the_stock_positions_are_won_by_their_side() {
    for name in ["sum-game", "game-of-names"] {
        let game = problem(name).game().unwrap();
        let winners =
            [game.for_alice, game.for_bob].map(|it| (game.start)(it).unwrap().favourite());
        assert_eq!(winners, [Player::Alice, Player::Bob]);
    }
}
