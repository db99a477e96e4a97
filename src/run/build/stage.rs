//! The files of a build folder, before compiling.

use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use memchr::memmem;

use super::{BuildError, Renames, Source, encoding, java, neighbours, unusable};
use crate::run::cache::Key;
use crate::run::harness::{self, Wrapped};
use crate::run::language::{Family, Recipe};
use crate::spec::Signature;

/// What a single file is called in its build folder: it hides no module and needs no quoting.
const STEM: &str = "upsolve_main";

/// More than any solution, table of precomputed answers included.
pub const MOST_SOURCE_BYTES: u64 = 64 << 20;

#[derive(Default)]
pub struct Staged {
    pub files: BTreeMap<PathBuf, Vec<u8>>,
    /// The file that is run.
    pub entry: PathBuf,
    /// The files that are compiled or checked.
    pub units: Vec<PathBuf>,
    /// Modules copied from beside a single file.
    pub neighbours: Vec<PathBuf>,
    /// The user's path for each file that is the user's.
    pub shown: Vec<(PathBuf, PathBuf)>,
    /// The user's folder, as an absolute path.
    pub home: PathBuf,
    pub opens_file: bool,
    pub is_function: bool,
    pub bare: Option<Bare>,
    /// The source as it was before it got a harness.
    pub unwrapped: Option<Vec<u8>>,
}

/// A source for a function-style problem that got no harness, and may or may not be a whole program.
#[derive(Clone, Debug)]
pub struct Bare {
    /// Whether it has the function's name.
    pub is_named: bool,
    /// What to say if it turns out to be a mere function.
    pub remedy: String,
}

pub fn read(path: &Path) -> Result<Vec<u8>, BuildError> {
    if path
        .metadata()
        .is_ok_and(|file| file.len() > MOST_SOURCE_BYTES)
    {
        return Err(unusable(path, "a source may have 64 MiB at most"));
    }
    fs::read(path).map_err(|error| unusable(path, error))
}

pub fn contains(source: &[u8], text: &str) -> bool {
    memmem::find(source, text.as_bytes()).is_some()
}

/// Stages the one source file at `path`, with a harness if it has the function asked for.
pub fn file(recipe: &Recipe, source: &Source, path: &Path) -> Result<Staged, BuildError> {
    let is_python = recipe.family == Family::Python && recipe.harness.is_none();
    let text = match source.function {
        // Other harnesses share a file with the source, and so an encoding.
        Some(_) if !is_python => encoding::to_utf8(recipe.family, path, read(path)?)?,
        _ => encoding::for_compiler(recipe, path, read(path)?)?,
    };
    let home = std::path::absolute(path)?
        .parent()
        .unwrap_or("/".as_ref())
        .to_owned();
    let mut staged = Staged {
        home,
        opens_file: opens_file(recipe.family, &text),
        ..Staged::default()
    };
    staged.add_neighbours(recipe, path, &text)?;

    let wrapped = source
        .function
        .as_ref()
        .map(|function| wrap(recipe, path, &text, function));
    let wrapped = wrapped.transpose()?.flatten();
    staged.is_function = wrapped.is_some();
    if staged.is_function {
        staged.unwrapped = Some(text.clone());
    } else if let (Some(function), Family::Other) = (&source.function, recipe.family) {
        staged.bare = bare(recipe, path, &text, function);
    }
    let Wrapped { files, user_file } = wrapped.unwrap_or_else(|| alone(recipe.family, path, text));
    staged
        .shown
        .extend(user_file.map(|name| (name.into(), path.to_owned())));
    let compiled = if recipe.family == Family::Java {
        files.len()
    } else {
        1
    };
    staged.units = files[..compiled]
        .iter()
        .map(|(name, _)| name.into())
        .collect();
    staged.entry = staged.units[0].clone();
    for (name, text) in files {
        staged.neighbours.retain(|neighbour| *neighbour != name);
        staged.files.insert(name.into(), text);
    }
    Ok(staged)
}

fn wrap(
    recipe: &Recipe,
    path: &Path,
    text: &[u8],
    function: &Signature,
) -> Result<Option<Wrapped>, BuildError> {
    // A template has no outline in which to find a function that the spec does not name.
    if let Some(template) = &recipe.harness
        && !function.name.is_empty()
    {
        let template = encoding::to_utf8(recipe.family, template, read(template)?)?;
        let filled = harness::fill_template(&String::from_utf8_lossy(&template), text, function);
        return Ok(filled.map(|text| alone(recipe.family, path, text)));
    }
    if recipe.family == Family::C {
        harness::require_main(text, function)
            .map_err(|error| BuildError::Lacking(format!("{}: {error}", path.display())))?;
    }
    let Some(dialect) = recipe.family.dialect() else {
        return Ok(None);
    };
    harness::wrap(dialect, path, text, function).map_err(|error| unusable(path, error))
}

/// `None` if it names standard input, which it may then read in ways that leave no trace.
fn bare(recipe: &Recipe, path: &Path, text: &[u8], function: &Signature) -> Option<Bare> {
    let plain = |text: &str| text.to_lowercase().replace('_', "");
    let text = plain(&String::from_utf8_lossy(text));
    let (callee, naming) = match &*function.name {
        "" => (
            "function".to_owned(),
            " and write `function NAME` in the spec",
        ),
        name => (format!("`{name}`"), ""),
    };
    let remedy = format!(
        "{}: this is no whole program, and [languages.{}] has no harness that calls its {callee}: \
         set `harness` there in upsolve.toml{naming}, or read one JSON value a line and print the result as JSON",
        path.display(),
        recipe.name,
    );
    (!text.contains("stdin") && !text.contains("/fd/0")).then(|| Bare {
        is_named: text.contains(&plain(&function.name)),
        remedy,
    })
}

/// A whole program, under a name that its compiler takes.
fn alone(family: Family, path: &Path, text: Vec<u8>) -> Wrapped {
    let stem = (family == Family::Java)
        .then(|| java::public_class(&text))
        .flatten();
    let extension = match family {
        Family::Python => "py".as_ref(),
        _ => path.extension().unwrap_or_default(),
    };
    let name = format!(
        "{}.{}",
        stem.as_deref().unwrap_or(STEM),
        extension.display()
    );
    Wrapped {
        files: vec![(name.clone(), text)],
        user_file: Some(name),
    }
}

/// Whether C or C++ reads a file by name. They fail at that in silence; other languages say so.
fn opens_file(family: Family, text: &[u8]) -> bool {
    let mut depth = 0_u32;
    let mut opens = |line: &[u8]| {
        let line = line.trim_ascii_start();
        depth += u32::from(line.starts_with(b"#if"));
        depth = depth.saturating_sub(line.starts_with(b"#endif").into());
        let is_live = depth == 0 && !line.starts_with(b"//") && !line.starts_with(b"#");
        is_live
            && ["freopen(\"", "fopen(\"", "ifstream "]
                .iter()
                .any(|call| contains(line, call))
    };
    family.is_c_or_cpp()
        && text
            .split(|&byte| byte == b'\n')
            .any(|line| !contains(line, "/dev/std") && opens(line))
}

impl Staged {
    fn add_neighbours(
        &mut self,
        recipe: &Recipe,
        path: &Path,
        text: &[u8],
    ) -> Result<(), BuildError> {
        for name in neighbours::named_by(recipe.family, &String::from_utf8_lossy(text)) {
            let (neighbour, name) = (path.with_file_name(&name), PathBuf::from(name));
            if let (false, Ok(mut text)) = (self.files.contains_key(&name), read(&neighbour)) {
                // Rust also includes data.
                if recipe.family != Family::Rust || recipe.claims(&name) {
                    text = encoding::for_compiler(recipe, &neighbour, text)?;
                }
                self.files.insert(name.clone(), text.clone());
                self.neighbours.push(name.clone());
                self.shown.push((name, neighbour));
                self.add_neighbours(recipe, path, &text)?;
            }
        }
        Ok(())
    }

    pub(in crate::run) fn add_to(&self, key: Key) -> Key {
        let files = self
            .files
            .iter()
            .flat_map(|(name, text)| [name.as_os_str().as_bytes(), text]);
        key.and_all(files).and(self.entry.as_os_str().as_bytes())
    }

    pub fn write(&self, folder: &Path) -> io::Result<()> {
        for (name, contents) in &self.files {
            let path = folder.join(name);
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            fs::write(&path, contents)?;
            if contents.starts_with(b"#!") || contents.starts_with(b"\x7fELF") {
                fs::set_permissions(path, fs::Permissions::from_mode(0o755))?;
            }
        }
        Ok(())
    }

    /// `folders` are the names that the build folder has had.
    pub fn renames(&self, folders: &[&Path]) -> Renames {
        let mut renames = Renames::default();
        for (name, shown) in &self.shown {
            let (file, shown) = (name.display(), shown.display());
            for folder in folders {
                renames.add(format!("{}/{file}", folder.display()), shown.to_string());
            }
            if name.file_stem().is_some_and(|stem| stem == STEM) {
                renames.add(format!("./{file}"), shown.to_string());
                renames.add(file.to_string(), shown.to_string());
            }
            if name
                .extension()
                .is_some_and(|extension| extension == "java")
            {
                let file = name.file_name().unwrap_or_default().display();
                renames.add(format!("({file}:"), format!("({shown}:"));
            }
        }
        renames
    }
}
