//! Drafts from statements: their forms, their settings, and the specs that they give.

mod forms;
mod settings;
