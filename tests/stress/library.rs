//! The search as a library call.

use std::time::Duration;

use upsolve::judge::{Options, Problem, Verdict};
use upsolve::run::CancelToken;
use upsolve::stress::{Ending, SearchEvent, SearchOptions, search};

use crate::common::have;
use crate::summing;

#[test]
fn an_event_may_cancel_its_own_search_and_that_is_no_pass() {
    if !have(&["python3"]) {
        return;
    }
    let folder = summing("print(sum(a))", "print(sum(a))");
    let problem = Problem::load(Options::of_problem(folder.path())).unwrap();
    let options = SearchOptions {
        time: Duration::from_secs(600),
        ..SearchOptions::default()
    };
    let (cancel, mut events) = (CancelToken::new(), Vec::new());
    let report = search(
        &problem,
        &folder.path().join("a.py"),
        &options,
        &cancel,
        |event| {
            events.push(serde_json::to_value(event).unwrap());
            if matches!(event, SearchEvent::Searching { cases: 10.., .. }) {
                cancel.cancel();
            }
        },
    )
    .unwrap();
    assert_eq!(
        (report.verdict, report.ending),
        (Verdict::Undecided, Ending::Cancelled)
    );
    assert!(report.coverage.cases >= 10 && report.finding.is_none());
    assert_eq!(
        (&events[0]["event"], &events[1]["event"]),
        (&"compiling".into(), &"searching".into())
    );
}
