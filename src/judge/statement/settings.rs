//! From the rules that a statement gives to the settings that judge by them.

use serde_json::Value;

use super::Statement;
use crate::judge::Settings;

impl Statement {
    /// The settings that it amounts to.
    pub fn settings(&self) -> Settings {
        self.settings_beside(&Settings::default())
    }

    /// The same, where the user's `own` settings may have said what order means.
    pub(in crate::judge) fn settings_beside(&self, own: &Settings) -> Settings {
        let rules = &self.draft.settings;
        let is_order_free = rules.any_order && own.any_order.or(own.any_inner_order).is_none();
        // `any-order` frees the elements of a returned list. A statement may free more than that
        // in a list of lists, and in a program's output nothing tells a count from the parts.
        let is_function = self.draft.is_function;
        let is_compared = is_function && self.draft.samples.iter().all(|it| is_flat(&it.output));
        let set = |is_set: bool| is_set.then_some(true);
        Settings {
            time_limit: rules.time_limit,
            memory_limit: rules.memory_limit,
            tolerance: rules.tolerance,
            ignore_case: set(rules.ignore_case),
            any_order: set(is_order_free && is_function),
            many_answers: set(rules.many_answers || is_order_free && !is_compared),
            interactive: set(rules.interactive),
            input_file: rules.input_file.clone(),
            output_file: rules.output_file.clone(),
            ..Settings::default()
        }
    }
}

/// Whether a result has no order but that of one list.
fn is_flat(result: &str) -> bool {
    match serde_json::from_str(result) {
        Ok(Value::Array(elements)) => !elements.iter().any(Value::is_array),
        Ok(Value::Number(_) | Value::Bool(_)) => true,
        _ => false,
    }
}
