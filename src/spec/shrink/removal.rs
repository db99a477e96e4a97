//! The passes that remove elements.

use std::ops::Range;

use super::axis::Axis;
use super::select::{Site, Style};
use super::{Shrinker, Step};
use crate::spec::model::{Expr, Function};

/// An axis no longer than this has every two of its elements removed together.
const FEW: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Effort {
    /// Leaves a chunk size after a few misses, so that an input that has to stay long soon gets to
    /// the passes that make it plain.
    Hasty,
    Thorough,
}

impl Effort {
    fn patience(self) -> usize {
        match self {
            Effort::Hasty => 6,
            Effort::Thorough => usize::MAX,
        }
    }
}

impl Axis {
    /// The likeliest first.
    pub(super) fn styles(&self) -> &'static [Style] {
        use Style::*;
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

impl<'a> Shrinker<'a> {
    /// Runs a pass on each instance of each axis that has elements, but not far more than are printed.
    pub(super) fn at_sites(&mut self, mut pass: impl FnMut(&mut Self, Site<'a>) -> Step) -> Step {
        for axis in self.axes {
            self.pass(|shrinker| {
                for instance in 0.. {
                    if instance >= shrinker.best.input.row_count(axis.owner) {
                        break;
                    }
                    let spec = shrinker.spec;
                    pass(
                        shrinker,
                        Site {
                            spec,
                            axis,
                            instance,
                        },
                    )?;
                }
                Ok(())
            })?;
        }
        Ok(())
    }

    /// The site's length now, or 0 if it is gone or consists mostly of elements that nothing mentions.
    pub(super) fn len_at(&self, site: Site) -> usize {
        let exists = site.instance < self.best.input.row_count(site.axis.owner);
        let len = if exists {
            site.len(&self.best.input)
        } else {
            0
        };
        if len > 4 * self.size.items + 64 {
            0
        } else {
            len
        }
    }

    pub(super) fn remove_chunks(&mut self, effort: Effort) -> Step {
        self.at_sites(|shrinker, site| {
            let mut styles = site.axis.styles().to_vec();
            if effort == Effort::Hasty {
                styles.truncate(2);
                shrinker.remove_unmentioned(site)?;
            }
            let is_palindrome = shrinker.mentions(site, Function::Reversed);
            let len = |shrinker: &Self| shrinker.len_at(site);
            shrinker.sweep(effort, len, |shrinker, chunk| {
                shrinker.misses = 0;
                let last = shrinker.len_at(site) - 1;
                let is_mirrored = |at: usize| is_palindrome && chunk.contains(&(last - at));
                shrinker.remove(site, &mut styles, |at| {
                    chunk.contains(&at) || is_mirrored(at)
                })
            })
        })
    }

    /// Offers chunks of `0..len`, from the whole down to single places and from the end backwards.
    ///
    /// The chunks are of even length until the last, for lengths whose parity is fixed.
    pub(super) fn sweep(
        &mut self,
        effort: Effort,
        len: impl Fn(&Self) -> usize,
        mut offer: impl FnMut(&mut Self, Range<usize>) -> Step<bool>,
    ) -> Step {
        let mut size = len(self).next_power_of_two();
        while size > 0 {
            let (mut end, mut hits, mut misses) = (len(self), 0_u32, 0);
            while end > 0 && misses < effort.patience() {
                // After a run of hits there is probably more to come, so the chunks grow.
                let width = size << hits.saturating_sub(1).min(24);
                let start = end.saturating_sub(width);
                let evened = end + usize::from(size > 1 && start == 0) * (end % 2);
                if offer(self, start..evened.min(len(self)))? {
                    (end, hits, misses) = (start.min(len(self)), hits + 1, 0);
                } else if std::mem::take(&mut hits) < 2 {
                    (end, misses) = (start, misses + 1);
                }
            }
            size = (size / 2).min(len(self).next_power_of_two() / 2);
        }
        Ok(())
    }

    /// Tries each style, and moves the one that works to the front.
    fn remove(
        &mut self,
        site: Site,
        styles: &mut [Style],
        goes: impl Fn(usize) -> bool,
    ) -> Step<bool> {
        let mut picks: Vec<usize> = (0..self.len_at(site)).filter(|&at| !goes(at)).collect();
        self.drop_lone_brackets(site, &mut picks);
        for place in 0..styles.len() {
            if self.attempt(&site.select(&self.best.input, &picks, styles[place]))? {
                styles[..=place].rotate_right(1);
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Keeps only the elements that some pointer names.
    fn remove_unmentioned(&mut self, site: Site) -> Step {
        let input = &self.best.input;
        let pointers = site.axis.pointers.iter();
        let mut picks: Vec<usize> = (pointers.flat_map(|pointer| site.targets(input, pointer)))
            .flatten()
            .collect();
        picks.sort_unstable();
        picks.dedup();
        if !picks.is_empty() && picks.len() < site.len(input) {
            self.attempt(&site.select(input, &picks, Style::Slide))?;
        }
        Ok(())
    }

    /// Removes two or three elements at once from short axes, for what can only go together.
    pub(super) fn remove_few(&mut self) -> Step {
        self.at_sites(|shrinker, site| {
            let mut styles = site.axis.styles().to_vec();
            styles.truncate(2);
            for width in [2, 3] {
                for start in (0..shrinker.len_at(site).min(4 * FEW)).rev() {
                    if start + width <= shrinker.len_at(site) {
                        let window = start..start + width;
                        shrinker.remove(site, &mut styles, |at| window.contains(&at))?;
                    }
                }
            }
            Ok(())
        })
    }

    /// Removes two elements that are far apart: any two of a few, or else from both halves alike.
    pub(super) fn remove_apart(&mut self, site: Site) -> Step {
        let styles = &mut [site.axis.styles()[0]];
        if self.len_at(site) > FEW {
            let half = |shrinker: &Self| shrinker.len_at(site) / 2;
            for is_mirrored in [true, false] {
                self.sweep(Effort::Hasty, half, |shrinker, chunk| {
                    let (len, half) = (shrinker.len_at(site), half(shrinker));
                    let twin = |at| {
                        if is_mirrored {
                            len - 1 - at
                        } else {
                            (at + half) % len
                        }
                    };
                    shrinker.remove(site, styles, |at| {
                        chunk.contains(&at) || chunk.contains(&twin(at))
                    })
                })?;
            }
            return Ok(());
        }
        for second in (0..self.len_at(site)).rev() {
            for first in 0..second {
                if second < self.len_at(site) {
                    self.remove(site, styles, |at| at == first || at == second)?;
                }
            }
        }
        Ok(())
    }

    /// Whether a condition applies the function to one of the site's lists or texts.
    fn mentions(&self, site: Site, function: Function) -> bool {
        let is_member = |field: usize| {
            let group = self.spec.fields[field].group;
            site.axis.texts.iter().any(|&(text, _)| text == field)
                || site.axis.lists.iter().any(|&(list, _)| list == group)
        };
        self.spec.conditions.iter().any(|condition| {
            condition.test.contains(|expr| {
                matches!(expr, Expr::Call(called, _) if *called == function)
                    && expr.fields().into_iter().any(is_member)
            })
        })
    }

    /// In balanced text, a bracket goes when its partner does. With two letters for each element
    /// of the axis this does not apply; repair then mends the text.
    fn drop_lone_brackets(&self, site: Site, picks: &mut Vec<usize>) {
        let [(field, measure)] = site.axis.texts[..] else {
            return;
        };
        let is_own = self.spec.fields[field].group == site.axis.owner;
        if (measure.slope, measure.offset) == (1, 0)
            && is_own
            && self.mentions(site, Function::Balanced)
        {
            let text = &self.best.input.texts(field)[site.instance];
            let mut partners: Vec<usize> = (0..self.len_at(site)).collect();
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
}
