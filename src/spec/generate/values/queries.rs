//! The mix of alternatives in a block of queries, and the values that make them meet the state.

use super::{Style, scramble};
use crate::spec::analysis::Direction::{Down, Up};
use crate::spec::eval::{Element, Scope};
use crate::spec::generate::shape::Preset::{
    self, Churning, Draining, Growing, NearEmpty, Reversed, Sorted,
};
use crate::spec::int::Int;
use crate::spec::model::{FieldId, GroupId};
use crate::spec::random::Random;

/// The weights of the queries that raise the state's level, of those that lower it, and of the others.
type Mix = [usize; 3];
const FILLING: Mix = [48, 1, 1];

/// Queries come evenly mixed, mostly of one kind, in phases, in turn, or as suits a level of the state.
pub fn arm(
    scope: Scope,
    arms: &[GroupId],
    preset: Option<Preset>,
    salt: usize,
    random: &mut Random,
) -> GroupId {
    let (index, count) = scope.place(arms[0]);
    let growth = |arm: &GroupId| scope.spec.analysis().groups[*arm].growth;
    if arms.iter().any(|arm| growth(arm).is_some())
        && let Some([up, down, level]) = mix(preset, salt / 8, 6 * index / count)
    {
        let wanted = random.weighted(&[(up, Some(Up)), (down, Some(Down)), (level, None)]);
        let mut suitable = arms.iter().filter(|arm| growth(arm) == wanted);
        if let Some(arm) = suitable.nth(random.below(suitable.clone().count())) {
            return *arm;
        }
    }
    let favourite = salt / 8 % arms.len();
    let arm = match salt % 8 {
        _ if scope.spec.plan().has_growth && preset.is_some() => random.below(arms.len()),
        0 | 1 if !random.one_in(5) => favourite,
        2 => favourite + index * arms.len() / count,
        3 => favourite + index,
        _ => random.below(arms.len()),
    };
    arms[arm % arms.len()]
}

/// The mix in one sixth of a block. Small inputs often do without.
fn mix(preset: Option<Preset>, salt: usize, sixth: usize) -> Option<Mix> {
    let course = match preset {
        Some(Growing | NearEmpty | Churning | Draining) => preset,
        Some(_) => [Some(Growing), Some(Churning), Some(Draining), None][salt % 4],
        None => *[Some(NearEmpty), Some(Churning), Some(Draining), None].get(salt % 7)?,
    };
    Some(match (course, sixth) {
        (Some(NearEmpty), _) => [3, 8, 2],
        (Some(Churning), 2..) => [5, 5, 2],
        (Some(Draining), 3..) => [1, 24, if preset.is_some() { 1 } else { 12 }],
        // With no course named, the state is filled and then asked about.
        (None, 3..) => [1, 1, 10],
        _ if preset.is_none() => [8, 1, 1],
        _ if preset == Some(Growing) => [998, 1, 1],
        _ => FILLING,
    })
}

/// A value in an alternative, where that should not be drawn by itself.
pub fn number(
    scope: Scope,
    field: FieldId,
    (lo, hi): (&Int, &Int),
    style: &Style,
    random: &mut Random,
) -> Option<Int> {
    let (spec, group) = (scope.spec, scope.spec.fields[field].group);
    let (adds, own) = (
        spec.analysis().groups[group].growth == Some(Up),
        &spec.plan().fields[field],
    );
    let is_query = !adds || style.preset.is_none();
    // A query about an arbitrary value would hardly ever meet one that is kept.
    if !spec.kept.is_empty()
        && is_query
        && random.below(4) < scramble(style.salt, field as u64) as usize % 4
        && let kept = random.below(spec.kept.len())
        && let list = scope.cursor.state.list(kept)
        && let Some(element) = list
            .get(random.below(list.len()))
            .filter(|_| spec.kept[kept].is_list)
        && let Element::Number(value) = &element.parts()[random.below(element.parts().len())]
        && (lo..=hi).contains(&value)
    {
        return Some(value.clone());
    }
    // Its column is not drawn whole, so it is put in order as it goes.
    let (index, count) = scope.place(group);
    let place = match style
        .preset
        .filter(|_| own.is_steady && !own.limits_length)?
    {
        Sorted => index,
        Reversed => count - 1 - index,
        _ => return None,
    };
    Some(((hi - lo + 1) * place as i64).div_floor(&count.into()) + lo)
}
