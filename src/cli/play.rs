//! `upsolve play`.

use std::io::{self, BufRead, IsTerminal, Write};

use anyhow::Context;
use upsolve::problems::Builtin;
use upsolve::problems::game::{Match, Played, Player};

use super::Status;
use super::solve::problem_among;
use super::terminal::{BAD, FAINT, GOOD, NOTE, STRONG, counted};

/// The most cells in a position: what fits on a screen, with a number above each.
const MAX_CELLS: usize = 200;
const CELLS_A_LINE: usize = 20;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  upsolve play sum-game '?3295???' --as bob
  upsolve play game-of-names ..b...a..")]
pub struct Args {
    /// One of the two games
    #[arg(value_parser = problem_among(|problem| problem.game().is_some()))]
    problem: &'static dyn Builtin,

    /// The string or row to start from, of up to 200 cells [default: one that you can win]
    position: Option<String>,

    /// Your side; Alice moves first
    #[arg(long = "as", value_enum, ignore_case = true, default_value = "alice")]
    side: Side,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Side {
    Alice,
    Bob,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let game = self.problem.game().expect("only games are offered");
        let (person, stock) = match self.side {
            Side::Alice => (Player::Alice, game.for_alice),
            Side::Bob => (Player::Bob, game.for_bob),
        };
        let position = self.position.as_deref().unwrap_or(stock);
        let game = (game.start)(position).context("the position is invalid")?;
        let cells = counted(game.board().len(), "cell");
        anyhow::ensure!(
            game.board().len() <= MAX_CELLS,
            "the position has {cells}, and play takes up to {MAX_CELLS}; explain takes any length"
        );
        let out = anstream::stdout();
        Table {
            game,
            person,
            out,
            slip: None,
        }
        .play()?;
        Ok(Status::Success)
    }
}

struct Table<W> {
    game: Box<dyn Match>,
    person: Player,
    out: W,
    /// The person's move that threw the win away.
    slip: Option<String>,
}

impl<W: Write> Table<W> {
    fn play(mut self) -> io::Result<()> {
        let (person, favourite) = (self.person, self.game.favourite());
        writeln!(self.out, "{}", self.game.instructions())?;
        writeln!(self.out, "You can also type hint or quit.\n")?;
        writeln!(
            self.out,
            "You are {person}. With perfect play {favourite} wins."
        )?;
        let ending = loop {
            if let Some(ending) = self.game.ending() {
                break ending;
            } else if self.game.to_move() != person {
                self.engine_turn()?;
            } else if !self.person_turn()? {
                return writeln!(self.out, "The game is left unfinished.");
            }
        };
        self.show_board()?;
        match self.game.favourite() {
            winner if winner == person => writeln!(self.out, "{ending} {GOOD}You win.{GOOD:#}"),
            winner => {
                writeln!(self.out, "{ending} {BAD}{winner} wins.{BAD:#}")?;
                let reason = self
                    .slip
                    .as_deref()
                    .unwrap_or("It was lost from the start.");
                writeln!(self.out, "{reason}")
            }
        }
    }

    fn engine_turn(&mut self) -> io::Result<()> {
        let step = self.game.hint().expect("the game is not over");
        let played = self.game.play(&step).expect("the best move is legal");
        writeln!(
            self.out,
            "{} writes {}.",
            self.person.opponent(),
            played.description
        )
    }

    /// Asks until the person makes a legal move. False if they leave instead.
    fn person_turn(&mut self) -> io::Result<bool> {
        self.show_board()?;
        if let Some(tally) = self.game.tally() {
            writeln!(self.out, "{tally}")?;
        }
        while let Some(typed) = self.ask()? {
            match typed.as_str() {
                "quit" | "q" | "exit" => break,
                "hint" | "h" | "?" => self.show_hint()?,
                "" => {}
                step => match self.game.play(step) {
                    Ok(played) => return self.review(played).map(|()| true),
                    Err(fault) => writeln!(self.out, "That is no move: {fault}.")?,
                },
            }
        }
        Ok(false)
    }

    fn ask(&mut self) -> io::Result<Option<String>> {
        write!(self.out, "Your move: ")?;
        self.out.flush()?;
        let mut line = Vec::new();
        let has_ended = io::stdin().lock().read_until(b'\n', &mut line)? == 0;
        if has_ended || !io::stdin().is_terminal() {
            writeln!(self.out)?;
        }
        Ok((!has_ended).then(|| encoding_rs::UTF_8.decode(&line).0.trim().to_lowercase()))
    }

    fn review(
        &mut self,
        Played {
            description,
            missed,
        }: Played,
    ) -> io::Result<()> {
        writeln!(self.out, "You write {description}.")?;
        if let Some(missed) = missed {
            writeln!(
                self.out,
                "{NOTE}That throws the win away.{NOTE:#} Writing {missed} kept it."
            )?;
            self.slip = Some(format!("You had a win until you wrote {description}."));
        }
        Ok(())
    }

    fn show_hint(&mut self) -> io::Result<()> {
        match self
            .game
            .hint()
            .filter(|_| self.game.favourite() == self.person)
        {
            Some(step) => writeln!(self.out, "A winning move: {step}"),
            None => writeln!(self.out, "No move wins against perfect play."),
        }
    }

    fn show_board(&mut self) -> io::Result<()> {
        writeln!(self.out)?;
        for (line, cells) in self
            .game
            .board()
            .as_bytes()
            .chunks(CELLS_A_LINE)
            .enumerate()
        {
            let numbers = (1..=cells.len()).map(|at| format!("{:>4}", line * CELLS_A_LINE + at));
            let cells = cells.iter().map(|&cell| format!("{:>4}", char::from(cell)));
            writeln!(self.out, "{FAINT}{}{FAINT:#}", numbers.collect::<String>())?;
            writeln!(self.out, "{STRONG}{}{STRONG:#}", cells.collect::<String>())?;
        }
        writeln!(self.out)
    }
}
