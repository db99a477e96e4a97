//! A problem: its input format, limits, cases and programs, wherever they come from.

mod builtin;
mod folder;
mod settings;

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub use settings::Settings;

use super::as_text;
use super::case::{save_case, stored_cases};
use super::files::read_text;
use super::package::Package;
use super::{Case, Comparison, Data, Error, Layout, Result, Role, Rules};
use crate::problems::{self, Builtin};
use crate::run::{Limits, Toolchain};
use crate::spec::{InvalidInput, Spec};
use folder::Folder;

const DEFAULT_LIMITS: Limits = Limits {
    time: Duration::from_secs(2),
    memory_mib: 1024,
};

/// Which problem to load, and what to use in place of its own files.
#[derive(Debug, Default)]
pub struct Options {
    /// A built-in problem's name or a folder. The default is the current folder.
    pub problem: Option<PathBuf>,
    /// The solution, whose name picks one of several problems in a folder.
    pub solution: Option<PathBuf>,
    /// Replaces `input.spec` with a file or with text.
    pub spec: Option<Data>,
    /// Ranges to narrow, such as `n=1..8`.
    pub narrow: Vec<String>,
    /// Replaces `gen.*`, `validator.*`, `brute.*` or `checker.*`.
    pub programs: Vec<(Role, PathBuf)>,
    /// Replaces parts of `upsolve.toml`.
    pub settings: Settings,
}

/// One of a problem's programs, before it is built.
#[derive(Clone, Debug)]
pub(super) struct Assistant {
    pub role: Role,
    pub path: PathBuf,
    /// Whether it follows the ICPC package conventions. As a reference, it answers at any size.
    pub packaged: bool,
}

/// Everything needed to judge a solution, or to search for an input that it fails on.
pub struct Problem {
    /// What to call it.
    pub name: String,
    /// The built-in problem, if it is one.
    pub builtin: Option<&'static dyn Builtin>,
    /// The ICPC package, if it is one.
    pub package: Option<Package>,
    /// The input format, narrowed as [`Options::narrow`] asks.
    pub spec: Option<Spec>,
    /// The input format as it is written.
    pub full_spec: Option<Spec>,
    /// Whether the two differ.
    pub is_narrowed: bool,
    /// The limits for one case.
    pub limits: Limits,
    /// Whether the time limit is a mere default, which a package's submissions may correct.
    pub time_is_default: bool,
    /// The rules for every case that has none of its own.
    pub rules: Rules,
    /// The folder in which its files are looked for.
    pub folder: PathBuf,
    pub(super) toolchain: Toolchain,
    pub(super) assistants: Vec<Assistant>,
    settings: Settings,
    /// Where cases are stored. New ones go into the first.
    test_folders: Vec<PathBuf>,
}

impl Problem {
    /// Finds and reads a problem. Nothing is built or run.
    pub fn load(mut options: Options) -> Result<Self> {
        options.settings.check().map_err(Error::Setup)?;
        let builtin = options
            .problem
            .as_deref()
            .and_then(Path::to_str)
            .and_then(problems::find);
        let folder = match builtin {
            Some(builtin) => Folder::of_builtin(builtin.about().name),
            None => Folder::locate(options.problem.as_deref(), options.solution.as_deref())?,
        };

        let (mut user, mut local) = (Settings::of_user()?, Settings::of_folder(&folder.path)?);
        let languages = [&mut user, &mut local].map(|file| std::mem::take(&mut file.languages));
        let toolchain = Toolchain::new(languages.into_iter().flatten().collect())
            .map_err(|error| Error::Setup(error.to_string()))?;
        let settings = std::mem::take(&mut options.settings).or(local);
        if settings.interactive == Some(true) {
            return Err(Error::Setup(
                "interactive problems are not supported".to_owned(),
            ));
        }

        let package = if builtin.is_some() {
            None
        } else {
            Package::read(&folder.path)?
        };
        let own_spec = builtin.map(|builtin| Data::Text(builtin.about().spec.to_owned()));
        let source = options
            .spec
            .take()
            .or(own_spec)
            .or(folder.spec().map(Data::File));
        let full_spec = source.as_ref().map(parse_spec).transpose()?;

        let mut limits = user.limits(DEFAULT_LIMITS);
        let mut rules = Rules::default();
        if let Some(about) = builtin.map(Builtin::about) {
            limits = Limits {
                time: about.time_limit,
                memory_mib: about.memory_mib,
            };
        } else if let Some(package) = &package {
            limits = package.limits(limits);
            rules = package.rules_for_new_cases()?;
        } else {
            rules.comparison = user.comparison(Comparison::default());
        }
        if full_spec.as_ref().and_then(Spec::signature).is_some() {
            rules.comparison.layout = Layout::Json;
        }
        rules.comparison = settings.comparison(rules.comparison);

        let mut assistants = Vec::new();
        for role in Role::ALL {
            let given = options.programs.iter().find(|program| program.0 == role);
            let own = match given {
                Some((_, path)) => Some(path.clone()),
                None => folder.program(role, &toolchain)?,
            };
            match (own, &package) {
                (Some(path), _) => assistants.push(Assistant {
                    role,
                    path,
                    packaged: false,
                }),
                (None, Some(package)) => {
                    let paths = package.programs(role, &toolchain)?;
                    assistants.extend(paths.into_iter().map(|path| Assistant {
                        role,
                        path,
                        packaged: true,
                    }));
                }
                (None, None) => {}
            }
        }

        Ok(Self {
            name: builtin.map_or_else(|| folder.name(), |builtin| builtin.about().name.to_owned()),
            builtin,
            spec: narrowed(full_spec.clone(), &options.narrow)?,
            full_spec,
            is_narrowed: !options.narrow.is_empty(),
            limits: settings.limits(limits),
            time_is_default: settings.time_limit.is_none()
                && package
                    .as_ref()
                    .is_some_and(|package| !package.states_time_limit()),
            package,
            rules,
            test_folders: folder.test_folders()?,
            folder: folder.path,
            toolchain,
            assistants,
            settings,
        })
    }

    /// Whether the problem has a program in this role.
    pub fn has(&self, role: Role) -> bool {
        self.assistants
            .iter()
            .any(|assistant| assistant.role == role)
    }

    /// Whether the reference is a brute force, which answers small inputs only.
    pub(crate) fn has_brute_force(&self) -> bool {
        self.assistants
            .iter()
            .any(|it| it.role == Role::Reference && !it.packaged)
    }

    /// Whether a case is too large to be put to this problem's reference.
    pub(crate) fn spares_reference(&self, case: &Case) -> bool {
        case.is_beyond_reach() && self.has_brute_force()
    }

    /// Whether there is any way to get the answer to a new input.
    pub fn has_reference(&self) -> bool {
        self.builtin.is_some() || self.has(Role::Reference)
    }

    /// The source of each of the problem's programs.
    pub fn program_paths(&self) -> impl Iterator<Item = &Path> {
        self.assistants
            .iter()
            .map(|assistant| assistant.path.as_path())
    }

    /// The folders in which cases are looked for.
    pub fn test_folders(&self) -> &[PathBuf] {
        &self.test_folders
    }

    /// The samples and the stored cases: what a search starts with.
    pub fn first_cases(&self) -> Result<Vec<Case>> {
        self.gather(false)
    }

    /// Every case, with a built-in problem's generated ones and a package's secret ones.
    pub fn cases(&self) -> Result<Vec<Case>> {
        self.gather(true)
    }

    fn gather(&self, all: bool) -> Result<Vec<Case>> {
        let mut cases = self.builtin.map(builtin::samples).unwrap_or_default();
        if let Some(package) = &self.package {
            cases = package.cases(all)?;
            for rules in cases.iter_mut().filter_map(|case| case.rules.as_mut()) {
                rules.comparison = self.settings.comparison(rules.comparison);
            }
        }
        cases.extend(self.stored_cases()?);
        if let (Some(builtin), Some(spec), true) = (self.builtin, &self.spec, all) {
            cases.extend(builtin::generated(builtin, spec));
        }
        Ok(cases)
    }

    fn stored_cases(&self) -> Result<Vec<Case>> {
        let lists = self
            .test_folders
            .iter()
            .map(|folder| stored_cases(folder, "", false));
        Ok(lists.collect::<Result<Vec<_>>>()?.concat())
    }

    /// The rules for a stored case, or for a new input.
    pub fn rules_of<'a>(&'a self, case: Option<&'a Case>) -> &'a Rules {
        case.and_then(|case| case.rules.as_ref())
            .unwrap_or(&self.rules)
    }

    /// An input as the spec writes it, or unchanged if there is no spec.
    pub(crate) fn canonical(&self, input: &[u8]) -> Result<Vec<u8>, InvalidInput> {
        self.full_spec.as_ref().map_or_else(
            || Ok(input.to_vec()),
            |spec| Ok(spec.write(&spec.read(&as_text(input))?).into_bytes()),
        )
    }

    /// A case's input as the solution gets it.
    ///
    /// A function's arguments may be stored as LeetCode shows them, so they are written anew, as
    /// is an input with tabs or blank lines that the spec shows to be stray.
    pub fn input_of<'a>(&self, case: &'a Case) -> Result<Cow<'a, [u8]>> {
        let input = case.input.read()?;
        let Some(spec) = &self.full_spec else {
            return Ok(input);
        };
        let is_function = spec.signature().is_some();
        let padded = input.len() > input.trim_ascii_end().len() + 1;
        if !is_function && !padded && memchr::memchr(b'\t', &input).is_none() {
            return Ok(input);
        }
        match self.canonical(&input) {
            Ok(canonical) => Ok(canonical.into()),
            Err(invalid) if is_function && !case.is_saved() => Err(invalid_case(case, invalid)),
            Err(_) => Ok(input),
        }
    }

    /// Stores a failing input with the problem's tests, unless a stored case already holds it.
    ///
    /// Returns that case's file, and whether it is new.
    pub fn save(&self, input: &[u8], beyond_reach: bool) -> Result<(PathBuf, bool)> {
        for case in self.stored_cases()? {
            if let Data::File(path) = &case.input
                && self.input_of(&case).is_ok_and(|stored| *stored == *input)
            {
                return Ok((path.clone(), false));
            }
        }
        Ok((save_case(&self.test_folders[0], input, beyond_reach)?, true))
    }
}

/// The error for a stored case that the spec or a validator rejects.
pub(crate) fn invalid_case(case: &Case, cause: impl std::fmt::Display) -> Error {
    let name = match &case.input {
        Data::File(path) => path.display().to_string(),
        Data::Text(_) => case.name.clone(),
    };
    Error::Setup(format!(
        "{name} is not a valid input, so either it or the input's description is wrong:\n{cause}"
    ))
}

fn parse_spec(source: &Data) -> Result<Spec> {
    let (name, text) = match source {
        Data::File(path) => (path.display().to_string(), read_text(path)?),
        Data::Text(text) => ("--spec-text".to_owned(), text.clone()),
    };
    Spec::parse(&text).map_err(|error| Error::Setup(error.render(&name)))
}

fn narrowed(mut spec: Option<Spec>, assignments: &[String]) -> Result<Option<Spec>> {
    for assignment in assignments {
        let wide =
            spec.ok_or_else(|| Error::Setup("--set narrows a spec, and there is none".to_owned()))?;
        spec = Some(
            wide.narrow(assignment)
                .map_err(|error| Error::Setup(error.render("--set")))?,
        );
    }
    Ok(spec)
}
