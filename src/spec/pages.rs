//! Room for long columns. Touching fresh pages one by one takes as long as parsing the numbers in
//! them, so Linux is asked for all at once, and for huge ones.

use std::ops::Range;

const HUGE_PAGE: usize = 2 << 20;
/// In bytes.
const WORTH_ASKING: usize = 256 << 10;
/// A virtual machine has only a few huge pages at hand, and fetching more from its host is slower
/// than using ordinary ones.
const WORTH_HUGE_PAGES: Range<usize> = 3 << 19..24 << 20;

/// Makes room for `additional` items that are about to be added.
pub(super) fn reserve<T>(items: &mut Vec<T>, additional: usize) {
    let bytes = additional * size_of::<T>();
    if bytes < WORTH_ASKING || items.capacity() - items.len() >= additional {
        return items.reserve(additional);
    }
    let huge = WORTH_HUGE_PAGES.contains(&bytes);
    // The slack lets the last items lie in a huge page too.
    items.reserve(additional + usize::from(huge) * HUGE_PAGE / size_of::<T>());
    #[cfg(target_os = "linux")]
    {
        let room = items.spare_capacity_mut();
        if huge {
            advise(room, libc::MADV_HUGEPAGE);
        }
        advise(&mut room[..additional], libc::MADV_POPULATE_WRITE);
    }
}

/// A kernel that does not know the advice refuses it harmlessly.
#[cfg(target_os = "linux")]
fn advise<T>(room: &mut [T], advice: libc::c_int) {
    let (start, page) = (room.as_mut_ptr().cast::<u8>(), rustix::param::page_size());
    let skipped = start.align_offset(page);
    let whole_pages = size_of_val(room).saturating_sub(skipped) / page * page;
    // SAFETY: the pages lie inside `room`, and neither advice given here changes their contents.
    unsafe { libc::madvise(start.wrapping_add(skipped).cast(), whole_pages, advice) };
}
