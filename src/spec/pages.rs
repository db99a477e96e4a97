//! Room for long columns.

use std::ops::Range;

/// In bytes. A virtual machine has only a few huge pages at hand, and fetching more from its host
/// is slower than using ordinary ones.
const WORTH_HUGE_PAGES: Range<usize> = 3 << 20..24 << 20;

/// Makes room for `additional` items. Where that is megabytes it asks Linux for huge pages, since
/// touching ordinary ones for the first time takes as long as parsing the numbers in them.
pub(super) fn reserve<T>(items: &mut Vec<T>, additional: usize) {
    let before = items.capacity();
    items.reserve(additional);
    if items.capacity() > before && WORTH_HUGE_PAGES.contains(&(additional * size_of::<T>())) {
        advise(items.spare_capacity_mut());
    }
}

#[cfg(target_os = "linux")]
fn advise<T>(room: &mut [T]) {
    let (start, page) = (room.as_mut_ptr().cast::<u8>(), rustix::param::page_size());
    let skipped = start.align_offset(page);
    let whole_pages = size_of_val(room).saturating_sub(skipped) / page * page;
    // SAFETY: the pages lie inside `room`, and this advice changes none of their contents.
    unsafe {
        libc::madvise(
            start.wrapping_add(skipped).cast(),
            whole_pages,
            libc::MADV_HUGEPAGE,
        )
    };
}

#[cfg(not(target_os = "linux"))]
fn advise<T>(_: &mut [T]) {}
