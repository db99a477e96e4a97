//! A problem as Competitive Companion sends it.

use serde::Deserialize;
use upsolve::judge::Settings;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Task {
    pub name: String,
    /// `JUDGE` or `JUDGE - CONTEST`.
    #[serde(default)]
    pub group: String,
    #[serde(default)]
    pub url: String,
    pub interactive: Option<bool>,
    /// In milliseconds. Both limits are `null` where the page's could not be read.
    time_limit: Option<f64>,
    /// In what the judges call MB.
    memory_limit: Option<f64>,
    pub tests: Vec<Sample>,
    input: Option<Channel>,
    output: Option<Channel>,
    #[serde(default)]
    pub batch: Batch,
}

#[derive(Deserialize)]
pub struct Sample {
    pub input: String,
    pub output: String,
}

/// The problems of a contest come one by one, each with the same batch.
#[derive(Default, Deserialize)]
pub struct Batch {
    pub id: String,
    pub size: usize,
}

#[derive(Deserialize)]
struct Channel {
    r#type: String,
}

impl Task {
    /// The time limit, if `upsolve.toml` can hold it.
    pub fn seconds(&self) -> Option<f64> {
        let seconds = self.time_limit? / 1000.0;
        Some(seconds).filter(|seconds| Settings::SECONDS.contains(seconds))
    }

    /// The memory limit, if `upsolve.toml` can hold it.
    pub fn mebibytes(&self) -> Option<u64> {
        Some(self.memory_limit? as u64).filter(|mib| Settings::MEBIBYTES.contains(mib))
    }

    pub fn uses_files(&self) -> bool {
        let mut channels = self.input.iter().chain(&self.output);
        channels.any(|channel| !channel.r#type.starts_with("std"))
    }
}
