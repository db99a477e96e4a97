//! Compiling staged files, or finding them compiled in the cache.

use std::fs;
use std::path::Path;

use super::headers::is_of_the_system;
use super::inputs::{self, Input, Inputs, Made};
use super::settings::{self, Settings};
use super::stage::Staged;
use super::{BuildError, Compiler, Source, Tool, compiler, java, lacking, native};
use crate::run::cache::Key;
use crate::run::cancel::CancelToken;
use crate::run::checked::Checks;
use crate::run::language::{Family, Recipe};
use crate::run::program::{Built, Sources};
use crate::run::template::Values;

/// The name of `{binary}` in a build folder.
const BINARY: &str = "upsolve_program";
/// Holds the path that a build folder had while compiling, and then its `{main}`, one a line.
const NOTES: &str = "upsolve_notes";

/// One source on its way to a program.
pub struct Job<'a> {
    recipe: &'a Recipe,
    staged: Staged,
    compiler: Option<Compiler>,
    run: Tool,
    cancel: CancelToken,
}

impl<'a> Job<'a> {
    pub fn new(recipe: &'a Recipe, source: &Source, staged: Staged) -> Result<Self, BuildError> {
        let compiler = recipe.compile.clone().map(|mut template| {
            if source.debug {
                template.extend(&recipe.debug);
            }
            let home = recipe.home.as_ref().unwrap_or(&staged.home);
            // Some compilers shorten the paths in their messages, which only this keeps simple.
            let folder = (recipe.family != Family::Other).then(|| home.clone());
            Tool::find(template, recipe).map(|tool| Compiler {
                tool,
                folder,
                cancel: source.cancel.clone(),
            })
        });
        let compiler = compiler.transpose()?;
        Ok(Self {
            recipe,
            staged,
            compiler,
            cancel: source.cancel.clone(),
            run: Tool::find(recipe.run.clone(), recipe)?,
        })
    }

    pub fn finish(self) -> Result<Built, BuildError> {
        let settings = Settings::of(self.recipe, self.compiler.as_ref(), &self.staged);
        let compiler = self.compiler.as_ref().map(|compiler| &compiler.tool);
        let tools = compiler.into_iter().chain([&self.run]);
        let key = tools.fold(Key::new("build"), |key, tool| tool.add_to(key));
        let key = key.and(native::FORK_SERVER).and(compiler::PYTHON_CHECK);
        let key = settings::add_environment(key, compiler.unwrap_or(&self.run), self.base());
        let mut key = settings.add_to(self.staged.add_to(key));
        if self.recipe.family.is_c_or_cpp() && self.base() != self.staged.home {
            key = key.and(self.staged.home.as_os_str().as_encoded_bytes());
        }
        if !settings.is_complete {
            // Not even a build from when they were complete will do.
            key = key.and("incomplete");
        }
        let made = inputs::find_or_make(&key, self.base(), |draft| {
            Ok(self.compile(draft)?.filter(|_| settings.is_complete))
        })?;
        self.into_built(made, &settings)
    }

    /// Where relative paths in the commands start.
    fn base(&self) -> &Path {
        self.recipe.home.as_ref().unwrap_or(&self.staged.home)
    }

    fn values(&self, folder: &Path) -> Values {
        Values::default()
            .with("folder", folder)
            .with("binary", folder.join(BINARY))
            .with("source", folder.join(&self.staged.entry))
            .with("main", self.staged.entry.file_stem().unwrap_or_default())
    }

    /// Returns what else the compiler read, if that is known.
    fn compile(&self, draft: &Path) -> Result<Option<Inputs>, BuildError> {
        self.staged.write(draft)?;
        let inputs = self
            .call_compiler(draft)
            .map_err(|error| self.for_the_user(error, draft))?;
        let stem = self.staged.entry.file_stem().unwrap_or_default();
        let mut main = stem.to_string_lossy().into_owned();
        if self.recipe.family == Family::Java
            && self.compiler.is_some()
            && self.recipe.run.mentions("{main}")
        {
            main = java::main_class(draft, &main)?;
        }
        fs::write(draft.join(NOTES), format!("{}\n{main}", draft.display()))?;
        Ok(inputs)
    }

    fn call_compiler(&self, draft: &Path) -> Result<Option<Inputs>, BuildError> {
        let (family, values) = (self.recipe.family, self.values(draft));
        let Some(compiler) = &self.compiler else {
            let interpreter = Compiler {
                tool: self.run.clone(),
                folder: None,
                cancel: self.cancel.clone(),
            };
            compiler::check_syntax(family, &interpreter, values, &self.staged, draft)?;
            return Ok(Some(Inputs::new()));
        };
        let units = self.staged.units.iter().map(|unit| draft.join(unit));
        let values = values.with_all("source", units);
        if matches!(family, Family::C | Family::Cpp | Family::Rust) {
            return native::compile(family, compiler, &values, &self.staged, draft);
        }
        compiler.call(&values, &[], draft)?;
        Ok(Some(Inputs::new()))
    }

    fn for_the_user(&self, error: BuildError, draft: &Path) -> BuildError {
        let renamed = |message: String| {
            let message = self.staged.renames(&[draft]).apply(message.into_bytes());
            String::from_utf8_lossy(&message).into_owned()
        };
        match (error, &self.staged.bare) {
            (BuildError::Compile { message }, Some(bare))
                if bare.is_named && lacking::misses_main(&message) =>
            {
                BuildError::Lacking(bare.remedy.clone())
            }
            (BuildError::Compile { message }, _) => BuildError::Compile {
                message: renamed(message),
            },
            (BuildError::Lacking(message), _) => BuildError::Lacking(renamed(message)),
            (other, _) => other,
        }
    }

    /// `None` if the program has code that is not among them, or that the fingerprint misses.
    fn sources(&self, inputs: Option<&Inputs>, settings: &Settings) -> Option<Sources> {
        let run = self.run.template.words();
        let is_usual = ["python", "pypy", "java", "node"]
            .iter()
            .any(|name| self.run.is(name));
        let is_plain = |word: &String| {
            word.starts_with(['-', '{']) && !word.contains(['/', ':']) || word.starts_with("-XX:")
        };
        let loads_more = match self.recipe.family {
            Family::Python => std::env::var_os("PYTHONPATH").is_some(),
            Family::JavaScript => std::env::var_os("NODE_OPTIONS").is_some(),
            family => family == Family::Other,
        };
        let runs_alone = (is_usual || run == ["{binary}"]) && run[1..].iter().all(is_plain);
        if !runs_alone || loads_more || settings.names_files() {
            return None;
        }
        let headers = inputs?
            .iter()
            .filter(|input| !matches!(input, Input::Variable(_)));
        let headers = headers
            .map(Input::name)
            .filter(|it| !is_of_the_system(it.as_ref()));
        let own = self.staged.shown.iter().map(|(name, _)| name);
        let own =
            own.filter(|name| !self.staged.is_function || self.staged.neighbours.contains(name));
        let texts = own.filter_map(|name| self.staged.files.get(name));
        Some(Sources {
            texts: texts.chain(&self.staged.unwrapped).cloned().collect(),
            headers: headers.map(|name| self.base().join(name)).collect(),
        })
    }

    fn into_built(self, made: Made, settings: &Settings) -> Result<Built, BuildError> {
        let folder = &made.entry.path;
        let notes = fs::read_to_string(folder.join(NOTES))?;
        let (draft, main) = notes.rsplit_once('\n').unwrap_or_default();
        Ok(Built {
            language: self.recipe.name.clone(),
            family: self.recipe.family,
            values: self.values(folder).with("main", main),
            renames: self.staged.renames(&[folder, draft.as_ref()]),
            sources: self.sources(made.inputs.as_ref(), settings),
            fingerprint: made.fingerprint,
            extra_memory_mib: self.recipe.extra_memory_mib,
            compiler: self.compiler,
            opens_file: self.staged.opens_file,
            is_function: self.staged.is_function,
            bare: self.staged.bare,
            run: self.run,
            checks: Checks::of(self.recipe, self.staged.files.values()),
            entries: vec![made.entry],
        })
    }
}
