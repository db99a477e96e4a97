//! Drafts from statements: their forms, their settings, and the specs that they give.

mod caution;
mod forms;
mod functions;
mod korean;
mod phrasings;
mod pictures;
mod prose;
mod robustness;
mod settings;
mod statements;
