//! The files that a statement gives to a new folder.

use std::fs;
use std::path::Path;

use anyhow::{Result, bail};
use upsolve::judge::Statement;
use upsolve::spec::Spec;

use super::Draft;
use crate::cli::terminal::printable;

/// What the templates call a function that nobody has named.
const UNNAMED: &str = "solve";

pub struct Contents {
    statement: Statement,
    /// The name that the user gave to the function.
    named: Option<String>,
    /// The samples that the folder lacks, and its settings.
    pub files: Vec<Draft>,
}

impl Contents {
    pub fn read(path: &Path, folder: &Path, function: Option<&str>) -> Result<Self> {
        let existing = Some(folder).filter(|it| it.is_dir());
        let statement = Statement::load(Some(path), existing)?;
        if function.is_some() && statement.draft.spec.is_ok() && !statement.draft.is_function {
            let name = statement.name();
            bail!("{name} describes a whole program, so leave out --function");
        }
        let samples = match existing {
            Some(_) => &statement.new_samples,
            None => &statement.draft.samples,
        };
        // Half of a case that is there must not be paired with half of a sample.
        let is_free = |number: &usize| {
            ["in", "out", "ans"].iter().all(|extension| {
                let path = folder.join(format!("tests/{number}.{extension}"));
                path.symlink_metadata().is_err()
            })
        };
        let mut files = Vec::new();
        for (sample, number) in samples.iter().zip((1..).filter(is_free)) {
            files.extend(Draft::of_case(number, &sample.input, &sample.output));
        }
        let settings = Draft {
            name: "upsolve.toml".to_owned(),
            text: statement.settings().to_toml(),
        };
        files.extend(Some(settings).filter(|it| !it.text.is_empty()));
        Ok(Self {
            statement,
            named: function.map(str::to_owned),
            files,
        })
    }

    pub fn statement(&self) -> &Statement {
        &self.statement
    }

    /// The name for the templates' function, if the problem asks for one.
    pub fn function(&self) -> Option<String> {
        let spec = self
            .statement
            .spec()
            .ok()
            .and_then(|it| Spec::parse(it).ok());
        let stated = spec.as_ref().and_then(Spec::signature).map(|it| &*it.name);
        let name = stated.filter(|it| !it.is_empty()).unwrap_or(UNNAMED);
        let own = self.statement.draft.is_function.then(|| name.to_owned());
        self.named.clone().or(own)
    }

    /// The drafted spec, with the function's name if the user gave one.
    pub fn spec(&self) -> Option<String> {
        let spec = printable(self.statement.spec().ok()?);
        Some(match (&self.named, spec.split_once('\n')) {
            (Some(name), Some((_, arguments))) => format!("function {name}\n{arguments}"),
            _ => spec,
        })
    }

    /// A copy of the statement, to give what a file that is kept in place of one of `wanted` lacks.
    pub fn copy(&self, folder: &Path, wanted: &[Draft]) -> Option<Draft> {
        let is_displaced = |draft: &Draft| {
            fs::read(folder.join(&draft.name)).is_ok_and(|kept| kept != draft.text.as_bytes())
        };
        let extension = self.statement.path.extension().unwrap_or("txt".as_ref());
        wanted.iter().any(is_displaced).then(|| Draft {
            name: format!("statement.{}", extension.display()),
            text: self.statement.text.clone(),
        })
    }
}
