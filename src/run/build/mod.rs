//! From a source to a program: copy it into a build folder, compile it there, cache the folder.
//!
//! Compilers only ever see the copy. So a build matches its key even if the user saves meanwhile,
//! and no compiler has to cope with the user's file name.

mod compiler;
mod encoding;
mod folder;
mod java;
mod native;
mod neighbours;
mod renames;
mod stage;
mod tool;

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

pub(super) use compiler::Compiler;
pub(super) use renames::Renames;
pub(super) use tool::Tool;

use super::cache::{self, Entry, Key};
use super::language::{Family, Recipe};
use super::program::{Built, Program};
use super::template::{Template, Values};
use super::toolchain::{Toolchain, is_executable};
use crate::spec::Signature;
use stage::Staged;

/// The name of `{binary}` in a build folder.
const BINARY: &str = "upsolve_program";
/// Holds the path that a build folder had while compiling, and then its `{main}`, one a line.
const NOTES: &str = "upsolve_notes";

/// What to build.
#[derive(Clone, Debug)]
pub struct Source {
    /// A source file, an executable, or a folder of sources as ICPC packages have them.
    pub path: PathBuf,
    /// The function that the problem asks for. A source that has it gets a harness.
    pub function: Option<Signature>,
    /// Adds the language's debug flags: sanitizers and checked containers in C and C++.
    pub debug: bool,
}

impl Source {
    /// A whole program, optimised.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self {
            path: path.into(),
            function: None,
            debug: false,
        }
    }
}

/// Why there is no program. Only `Compile` is the source's fault.
#[derive(Debug, thiserror::Error)]
pub enum BuildError {
    /// The compiler rejected the source.
    #[error("{message}")]
    Compile {
        /// What the compiler said, naming the user's own files.
        message: String,
    },
    /// A compiler or interpreter is not installed.
    #[error(
        "cannot find `{command}`: install it, or name another under [languages.{language}] in upsolve.toml"
    )]
    MissingTool {
        /// The first word of the language's command.
        command: String,
        /// The name of the language.
        language: String,
    },
    /// The path holds nothing that can be built.
    #[error("{}: {reason}", path.display())]
    Unusable {
        /// The file or folder.
        path: PathBuf,
        /// What is wrong with it.
        reason: String,
    },
    /// Ctrl-C was pressed.
    #[error("interrupted")]
    Interrupted,
    /// The system refused something, most likely the cache.
    #[error("cannot build in {} (UPSOLVE_CACHE names another folder): {}", cache::cache_folder().display(), .0)]
    System(io::Error),
}

impl From<io::Error> for BuildError {
    fn from(error: io::Error) -> Self {
        Self::System(error)
    }
}

fn unusable(path: &Path, reason: impl ToString) -> BuildError {
    BuildError::Unusable {
        path: path.to_owned(),
        reason: reason.to_string(),
    }
}

pub(super) fn build(toolchain: &Toolchain, source: &Source) -> Result<Program, BuildError> {
    let path = &source.path;
    let built = if path
        .metadata()
        .map_err(|error| unusable(path, error))?
        .is_dir()
    {
        let (recipe, staged) = folder::stage(toolchain, source)?;
        Job::new(&recipe, source, staged)?.finish()?
    } else if let Some(recipe) = toolchain.recipe_for(path) {
        Job::new(recipe, source, stage::file(recipe, source, path)?)?.finish()?
    } else if is_executable(path) {
        executable(path)?
    } else {
        let fault = match path.extension() {
            Some(extension) => format!(".{} is not set up", extension.display()),
            None => "no extension, and not executable".to_owned(),
        };
        let advice = "[languages.NAME] in upsolve.toml adds a language";
        return Err(unusable(path, format!("{fault}; {advice}")));
    };
    Ok(Program(Arc::new(built)))
}

fn executable(path: &Path) -> Result<Built, BuildError> {
    let contents = fs::read(path).map_err(|error| unusable(path, error))?;
    Ok(Built {
        language: "executable".to_owned(),
        family: Family::Other,
        fingerprint: Key::new("executable").and(contents).name(),
        run: Tool::of_the_build(Template::binary()),
        values: Values::default().with("binary", std::path::absolute(path)?),
        renames: Renames::default(),
        extra_memory_mib: 0,
        compiler: None,
        opens_file: false,
        is_function: false,
        _entry: None,
    })
}

/// One source on its way to a program.
struct Job<'a> {
    recipe: &'a Recipe,
    staged: Staged,
    compiler: Option<Compiler>,
    run: Tool,
}

impl<'a> Job<'a> {
    fn new(recipe: &'a Recipe, source: &Source, staged: Staged) -> Result<Self, BuildError> {
        let compiler = recipe.compile.clone().map(|mut template| {
            if source.debug {
                template.extend(&recipe.debug);
            }
            let home = recipe.home.as_ref().unwrap_or(&staged.home);
            // Some compilers shorten the paths in their messages, which only this keeps simple.
            let folder = (recipe.family != Family::Other).then(|| home.clone());
            Tool::find(template, recipe).map(|tool| Compiler { tool, folder })
        });
        let compiler = compiler.transpose()?;
        Ok(Self {
            recipe,
            staged,
            compiler,
            run: Tool::find(recipe.run.clone(), recipe)?,
        })
    }

    fn finish(self) -> Result<Built, BuildError> {
        let tools = self
            .compiler
            .iter()
            .map(|compiler| &compiler.tool)
            .chain([&self.run]);
        let key = tools.fold(Key::new("build"), |key, tool| tool.add_to(key));
        let key = self
            .staged
            .add_to(key.and(native::FORK_SERVER).and(compiler::PYTHON_CHECK));
        let headers = native::Headers::new(&key, self.recipe, &self.staged);

        let mut full_key = headers.add_to(key.clone(), &headers.last_seen());
        let entry = match full_key.find() {
            Some(entry) => entry,
            None => {
                let draft = cache::draft()?;
                let began = SystemTime::now();
                self.compile(draft.path())?;
                let used = headers.remember(draft.path())?;
                full_key = headers.add_to(key, &used);
                let mut saved = used.iter().flat_map(|header| header.metadata()?.modified());
                if saved.any(|time| time > began && time.elapsed().is_ok()) {
                    // The compiler may have read an older header, so nobody must find this again.
                    full_key = full_key.and(format!("{began:?}"));
                }
                full_key.publish(draft)?
            }
        };
        self.into_built(entry, full_key.name())
    }

    fn values(&self, folder: &Path) -> Values {
        Values::default()
            .with("folder", folder)
            .with("binary", folder.join(BINARY))
            .with("source", folder.join(&self.staged.entry))
            .with("main", self.staged.entry.file_stem().unwrap_or_default())
    }

    fn compile(&self, draft: &Path) -> Result<(), BuildError> {
        self.staged.write(draft)?;
        let main = self.call_compiler(draft).map_err(|error| match error {
            BuildError::Compile { message } => {
                let message = self.staged.renames(&[draft]).apply(message.into_bytes());
                BuildError::Compile {
                    message: String::from_utf8_lossy(&message).into_owned(),
                }
            }
            other => other,
        })?;
        Ok(fs::write(
            draft.join(NOTES),
            format!("{}\n{main}", draft.display()),
        )?)
    }

    /// Returns what `{main}` stands for.
    fn call_compiler(&self, draft: &Path) -> Result<String, BuildError> {
        let family = self.recipe.family;
        let stem = self
            .staged
            .entry
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy();
        let values = self.values(draft);
        let Some(compiler) = &self.compiler else {
            compiler::check_syntax(family, &self.run, values, &self.staged, draft)?;
            return Ok(stem.into_owned());
        };
        let values = values.with_all(
            "source",
            self.staged.units.iter().map(|unit| draft.join(unit)),
        );
        if matches!(family, Family::C | Family::Cpp | Family::Rust) {
            native::compile(family, compiler, &values, &self.staged, draft)?;
        } else {
            compiler.call(&values, &[], draft)?;
        }
        if family == Family::Java && self.recipe.run.mentions("{main}") {
            return java::main_class(draft, &stem);
        }
        Ok(stem.into_owned())
    }

    fn into_built(self, entry: Entry, fingerprint: String) -> Result<Built, BuildError> {
        let notes = fs::read_to_string(entry.path.join(NOTES))?;
        let (draft, main) = notes.rsplit_once('\n').unwrap_or_default();
        Ok(Built {
            language: self.recipe.name.clone(),
            family: self.recipe.family,
            fingerprint,
            values: self.values(&entry.path).with("main", main),
            renames: self.staged.renames(&[&entry.path, draft.as_ref()]),
            extra_memory_mib: self.recipe.extra_memory_mib,
            compiler: self.compiler,
            opens_file: self.staged.opens_file,
            is_function: self.staged.is_function,
            run: self.run,
            _entry: Some(entry),
        })
    }
}
