//! Sets of dice as JSON arrays, one after another.

use std::iter;

use super::{Die, InvalidDice, MAX_DICE, MAX_FACE, check_count};
use crate::problems::InputError;
use crate::problems::input::Cursor;
use crate::problems::wording::counted;

/// Checks every set, and then reads them again one at a time, so that none is held for long.
pub fn checked_sets(input: &[u8]) -> Result<impl Iterator<Item = Vec<Die>>, InputError> {
    let start = Cursor::at_content(input, "dice, such as [[1,2,3,4,5,6],[2,2,4,4,6,6]]")?;
    let sets = |mut cursor: _| {
        iter::from_fn(move || Cursor::skip_to_content(&mut cursor).then(|| set(&mut cursor)))
    };
    sets(start).try_for_each(|set| set.map(drop))?;
    Ok(sets(start).flatten())
}

fn set(cursor: &mut Cursor) -> Result<Vec<Die>, InputError> {
    cursor.skip_label("dice");
    let start = *cursor;
    let mut dice = Vec::with_capacity(MAX_DICE);
    list(cursor, "'[' to start a set of dice", |cursor| {
        if dice.len() == MAX_DICE {
            return Err(cursor.error(format!("a set holds at most {MAX_DICE} dice")));
        }
        dice.push(die(cursor)?);
        Ok(())
    })?;
    check_count(dice.len()).map_err(|fault| start.error(fault.to_string()))?;
    Ok(dice)
}

fn die(cursor: &mut Cursor) -> Result<Die, InputError> {
    let start = *cursor;
    let (mut die, mut faces) = (Die::default(), 0);
    list(cursor, "'[' to start a die", |cursor| {
        let place = *cursor;
        let face = cursor.number("a face, a whole number from 0 up")?;
        if face > usize::from(MAX_FACE) {
            return Err(place.error(InvalidDice::Face.to_string()));
        }
        let slot = die.get_mut(faces);
        *slot.ok_or_else(|| place.error("a die has 6 faces, and this is a seventh"))? = face as u16;
        faces += 1;
        Ok(())
    })?;
    if faces < die.len() {
        return Err(start.error(format!(
            "this die has {}, and needs 6",
            counted(faces, "face")
        )));
    }
    Ok(die)
}

/// Reads `[item, item]`. A comma may follow the last item, as it does in source code.
fn list(
    cursor: &mut Cursor,
    opening: &str,
    mut item: impl FnMut(&mut Cursor) -> Result<(), InputError>,
) -> Result<(), InputError> {
    if !cursor.eat(b'[') {
        return Err(cursor.unexpected(opening));
    }
    loop {
        cursor.skip_to_content();
        if cursor.eat(b']') {
            return Ok(());
        }
        item(cursor)?;
        cursor.skip_to_content();
        if !cursor.eat(b',') && cursor.peek() != Some(b']') {
            return Err(cursor.unexpected("',' or ']'"));
        }
    }
}
