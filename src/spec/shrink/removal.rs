//! The passes that remove elements.

use super::axis::Axis;
use super::select::{Redirect, Site};
use super::shrinker::{Effort, Shrinker, Step};

/// An axis no longer than this has every two of its elements removed together.
const FEW: usize = 12;

impl Axis {
    /// The likeliest first.
    pub(super) fn redirects(&self) -> &'static [Redirect] {
        use Redirect::*;
        let mut measures = self.lists.iter().chain(&self.texts);
        match (self.edges, self.successor) {
            (Some(_), _) => &[Merge, Drop, MergeBack, Slide],
            (_, Some(_)) => &[Slide, Merge, Drop, Leave],
            _ if !self.pointers.is_empty() => &[Slide, Leave, Drop],
            _ if measures.any(|(_, measure)| measure.offset != 0) => &[Slide, Leave],
            _ => &[Slide],
        }
    }
}

pub fn remove_chunks(shrinker: &mut Shrinker, effort: Effort) -> Step {
    shrinker.at_sites(|shrinker, site| {
        let mut redirects = site.axis.redirects().to_vec();
        if effort == Effort::Hasty {
            redirects.truncate(2);
            remove_unmentioned(shrinker, site)?;
        }
        let is_palindrome = (site.axis.texts.iter())
            .any(|&(text, _)| site.spec.analysis().fields[text].is_palindrome);
        let len = |shrinker: &Shrinker| shrinker.len_at(site);
        shrinker.sweep(effort, len, |shrinker, chunk| {
            shrinker.misses = 0;
            let last = shrinker.len_at(site) - 1;
            let is_mirrored = |at: usize| is_palindrome && chunk.contains(&(last - at));
            remove(shrinker, site, &mut redirects, |at| {
                chunk.contains(&at) || is_mirrored(at)
            })
        })
    })
}

/// Tries each way to redirect, and moves the one that works to the front.
fn remove(
    shrinker: &mut Shrinker,
    site: Site,
    redirects: &mut [Redirect],
    goes: impl Fn(usize) -> bool,
) -> Step<bool> {
    let mut picks: Vec<usize> = (0..shrinker.len_at(site)).filter(|&at| !goes(at)).collect();
    drop_lone_brackets(shrinker, site, &mut picks);
    if let Some(paired) = without_partners(shrinker, site, &picks)
        && shrinker.attempt(&site.select(&shrinker.best.input, &paired, redirects[0]))?
    {
        return Ok(true);
    }
    for place in 0..redirects.len() {
        if shrinker.attempt(&site.select(&shrinker.best.input, &picks, redirects[place]))? {
            redirects[..=place].rotate_right(1);
            return Ok(true);
        }
    }
    Ok(false)
}

/// The picks, less the row that removes what a row that goes has added, and the other way round.
fn without_partners(shrinker: &Shrinker, site: Site, picks: &[usize]) -> Option<Vec<usize>> {
    let (spec, input) = (shrinker.spec, &shrinker.best.input);
    let &(block, _) = (site.axis.lists.iter()).find(|(list, measure)| {
        spec.analysis().groups[*list].changes_state && (measure.slope, measure.offset) == (1, 0)
    })?;
    let rows = site.span(input, block);
    let element = |(mut group, mut row): (usize, usize)| {
        while group > block {
            (group, row) = (spec.groups[group].parent, input.parent_row(group, row));
        }
        (group == block && rows.contains(&row)).then(|| row - rows.start)
    };
    let mut stays = vec![false; rows.len().max(site.len(input))];
    picks.iter().for_each(|&pick| stays[pick] = true);
    for ends in spec.walk_through(input, true).ok()?.state.lifetimes() {
        if let [Some(added), Some(removed)] = ends.map(element) {
            stays[added] &= stays[removed];
            stays[removed] = stays[added];
        }
    }
    let paired: Vec<usize> = picks.iter().copied().filter(|&pick| stays[pick]).collect();
    (paired.len() < picks.len()).then_some(paired)
}

/// Keeps only the elements that some pointer names.
fn remove_unmentioned(shrinker: &mut Shrinker, site: Site) -> Step {
    let input = &shrinker.best.input;
    let pointers = site.axis.pointers.iter();
    let mut picks: Vec<usize> = (pointers.flat_map(|pointer| site.targets(input, pointer)))
        .flatten()
        .collect();
    picks.sort_unstable();
    picks.dedup();
    if !picks.is_empty() && picks.len() < site.len(input) {
        shrinker.attempt(&site.select(input, &picks, Redirect::Slide))?;
    }
    Ok(())
}

/// Removes two or three elements at once from short axes, for what can only go together.
pub fn remove_few(shrinker: &mut Shrinker) -> Step {
    shrinker.at_sites(|shrinker, site| {
        let mut redirects = site.axis.redirects().to_vec();
        redirects.truncate(2);
        for width in [2, 3] {
            for start in (0..shrinker.len_at(site).min(4 * FEW)).rev() {
                if start + width <= shrinker.len_at(site) {
                    let window = start..start + width;
                    remove(shrinker, site, &mut redirects, |at| window.contains(&at))?;
                }
            }
        }
        Ok(())
    })
}

/// Removes two elements that are far apart: any two of a few, or else from both halves alike.
pub fn remove_apart(shrinker: &mut Shrinker, site: Site) -> Step {
    let redirects = &mut [site.axis.redirects()[0]];
    if shrinker.len_at(site) > FEW {
        let half = |shrinker: &Shrinker| shrinker.len_at(site) / 2;
        for is_mirrored in [true, false] {
            shrinker.sweep(Effort::Hasty, half, |shrinker, chunk| {
                let (len, half) = (shrinker.len_at(site), half(shrinker));
                let twin = |at| {
                    if is_mirrored {
                        len - 1 - at
                    } else {
                        (at + half) % len
                    }
                };
                remove(shrinker, site, redirects, |at| {
                    chunk.contains(&at) || chunk.contains(&twin(at))
                })
            })?;
        }
        return Ok(());
    }
    for second in (0..shrinker.len_at(site)).rev() {
        for first in 0..second {
            if second < shrinker.len_at(site) {
                remove(shrinker, site, redirects, |at| at == first || at == second)?;
            }
        }
    }
    Ok(())
}

/// In balanced text, a bracket goes when its partner does. With two letters for each element
/// of the axis this does not apply; repair then mends the text.
fn drop_lone_brackets(shrinker: &Shrinker, site: Site, picks: &mut Vec<usize>) {
    let [(field, measure)] = site.axis.texts[..] else {
        return;
    };
    let is_own = shrinker.spec.fields[field].group == site.axis.owner;
    if (measure.slope, measure.offset) == (1, 0)
        && is_own
        && site.spec.analysis().fields[field].is_balanced
    {
        let text = &shrinker.best.input.texts(field)[site.instance];
        let mut partners: Vec<usize> = (0..shrinker.len_at(site)).collect();
        let mut open = Vec::new();
        for (at, c) in text.chars().enumerate() {
            if "([{".contains(c) {
                open.push(at);
            } else if let Some(start) = open.pop_if(|_| ")]}".contains(c)) {
                partners.swap(start, at);
            }
        }
        let picked = picks.clone();
        picks.retain(|&at| picked.binary_search(&partners[at]).is_ok());
    }
}
