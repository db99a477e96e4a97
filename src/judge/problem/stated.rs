//! What a problem takes from its statement: only what its folder lacks.

use std::path::{Path, PathBuf};

use super::folder::Folder;
use super::{Options, Settings};
use crate::judge::package::Package;
use crate::judge::{Case, Error, Result, Statement};

/// The statement's part in a problem.
#[derive(Default)]
pub struct Stated {
    pub statement: Option<Statement>,
    /// Whether the problem has a spec of its own, which comes before the statement's.
    pub has_spec: bool,
    pub samples: Vec<Case>,
    /// Why the statement cannot be read, or gives no spec to a problem that has none.
    pub obstacle: Option<String>,
}

/// The places that a statement may come from, and the cases beside it.
pub struct Home<'a> {
    folder: &'a Folder,
    package: Option<&'a Package>,
    /// By a flag, or else by the folder's settings.
    named: Option<PathBuf>,
}

impl<'a> Home<'a> {
    pub fn new(
        folder: &'a Folder,
        package: Option<&'a Package>,
        flag: Option<&Path>,
        local: &Settings,
    ) -> Self {
        let in_settings = local.statement.as_ref().map(|it| folder.path.join(it));
        Self {
            folder,
            package,
            named: flag.map(Path::to_owned).or(in_settings),
        }
    }

    fn path(&self) -> Option<PathBuf> {
        self.named.clone().or_else(|| self.folder.statement())
    }

    fn answered_cases(&self) -> Result<Vec<Case>> {
        let samples = self.package.map(|it| it.cases(false)).transpose()?;
        let mut cases = samples.unwrap_or_default();
        cases.extend(self.folder.test_folders()?.find()?.cases);
        cases.retain(|case| case.answer.is_some());
        Ok(cases)
    }

    /// A statement that merely lies in a folder never stops a command that does not need it. If the
    /// folder has cases and a way to make inputs, it adds no sample, and counts only if it is drafted.
    pub fn read(&self, has_spec: bool, has_generator: bool) -> Result<Stated> {
        let Some(path) = self.path() else {
            return Ok(Stated::default());
        };
        let cases = self.answered_cases()?;
        let is_spare = self.named.is_none() && (has_spec || has_generator) && !cases.is_empty();
        let statement = match Statement::read(&path, &cases) {
            Err(error) if self.named.is_none() => {
                return Ok(Stated {
                    obstacle: Some(error.to_string()),
                    ..Stated::default()
                });
            }
            statement => statement?,
        };
        let obstacle = statement.spec().err().map(|error| error.to_string());
        // A function is called only by a spec, and as a whole program it would fail every sample.
        let is_uncallable = !has_spec && obstacle.is_some() && statement.draft.is_function;
        let samples = statement.cases().filter(|_| !is_spare && !is_uncallable);
        // A range that is guessed would reject the inputs of a generator that works.
        let is_fit = obstacle.is_none() && (has_spec || statement.draft.unread.is_empty());
        Ok(Stated {
            samples: samples.collect(),
            statement: Some(statement).filter(|_| !is_spare || is_fit),
            has_spec,
            obstacle: obstacle.filter(|_| !has_spec),
        })
    }
}

impl Stated {
    /// The name and the text of the problem's spec, given those of the one that is `written`.
    pub fn spec_in_place_of(&self, written: Option<(String, String)>) -> Option<(String, String)> {
        match self.statement.as_ref().filter(|_| !self.has_spec) {
            Some(statement) => Some((
                format!("the draft of {}", statement.name()),
                statement.draft.spec.clone().ok()?,
            )),
            None => written,
        }
    }

    pub fn obstacle_or(&self, message: &str) -> Error {
        Error::Setup(self.obstacle.as_deref().unwrap_or(message).to_owned())
    }

    /// The user's `own` settings, with the statement's wherever they and the package are silent.
    /// It is an error if they make the problem interactive.
    pub fn complete(&self, own: Settings, package: Option<&Package>) -> Result<Settings> {
        const REFUSAL: &str = "interactive problems are not supported";
        if own.interactive == Some(true) {
            return Err(Error::Setup(REFUSAL.to_owned()));
        }
        let Some(statement) = &self.statement else {
            return Ok(own);
        };
        let stated = statement.settings_beside(&own);
        let settings = own.or(match package {
            // A package always says how it is judged, if only by the format's defaults.
            Some(package) => Settings {
                time_limit: stated.time_limit.filter(|_| !package.states_time_limit()),
                memory_limit: stated
                    .memory_limit
                    .filter(|_| package.memory_limit().is_none()),
                ..Settings::default()
            },
            None => stated,
        });
        if settings.interactive == Some(true) {
            return Err(Error::Setup(format!(
                "{REFUSAL}, and {} describes one; if it does not, set `interactive = false` in upsolve.toml",
                statement.name()
            )));
        }
        Ok(settings)
    }
}

impl Statement {
    /// Reads the statement at `path`, or else the problem folder's. `-` is standard input.
    ///
    /// Without a `folder`, that is looked for as [`Options::problem`] says.
    pub fn load(path: Option<&Path>, folder: Option<&Path>) -> Result<Self> {
        let folder = Folder::locate(&Options {
            problem: folder.map(Path::to_owned),
            statement: path.map(Path::to_owned),
            ..Options::default()
        })?;
        let local = Settings::of_folder(&folder.path)?;
        let package = Package::read(&folder.path)?;
        let home = Home::new(&folder, package.as_ref(), path, &local);
        let path = home.path().ok_or_else(|| {
            Error::Setup(
                "there is no statement.* in the folder: name the file, or - for standard input"
                    .to_owned(),
            )
        })?;
        Self::read(&path, &home.answered_cases()?)
    }
}
