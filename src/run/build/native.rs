//! What C, C++ and Rust get beyond their compile command: local headers, a precompiled
//! `bits/stdc++.h`, static linking and the fork server.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use super::compiler::Compiler;
use super::stage::{Staged, contains};
use super::{BuildError, Tool};
use crate::run::cache::{Entry, Key};
use crate::run::language::{Family, Recipe};
use crate::run::process::system;
use crate::run::template::{Template, Values};

pub const FORK_SERVER: &str = include_str!("../warm/fork_server.c");

/// The compiler's list of the local headers that it read, in a build folder.
const HEADER_LIST: &str = "upsolve_headers";

const LINK_FAILURES: [&str; 3] = ["ld returned", "linker command failed", "linking with"];

pub(super) fn compile(
    family: Family,
    compiler: &Compiler,
    values: &Values,
    staged: &Staged,
    draft: &Path,
) -> Result<(), BuildError> {
    let mut plain: Vec<OsString> = Vec::new();
    if family.is_c_or_cpp() {
        plain.extend(["-iquote".into(), staged.home.clone().into()]);
        plain.extend(["-MMD".into(), "-MF".into(), draft.join(HEADER_LIST).into()]);
    }
    let wants_header = family == Family::Cpp
        && staged
            .files
            .values()
            .any(|text| contains(text, "bits/stdc++.h"));
    let header = if wants_header {
        precompiled_header(compiler)?
    } else {
        None
    };
    if let Some(header) = &header {
        plain.extend(["-isystem".into(), header.path.clone().into()]);
    }
    if !system::IS_LINUX {
        return compiler.call(values, &plain, draft);
    }

    let server = fork_server(family, compiler)?;
    let mut with_server = plain.clone();
    if let Some(object) = server.as_ref().map(|entry| entry.path.join("server.o")) {
        let prefix = if family == Family::Rust {
            "-Clink-arg="
        } else {
            ""
        };
        with_server.push([prefix.as_ref(), object.as_os_str()].join(OsStr::new("")));
    }
    // A static program starts, and forks, in half the time.
    let mut linked_statically = with_server.clone();
    match family {
        _ if compiler.sanitizes() => {}
        Family::Rust => linked_statically.extend([
            "-Ctarget-feature=+crt-static".into(),
            "-Crelocation-model=static".into(),
        ]),
        _ => linked_statically.push("-static".into()),
    }

    // Static libraries may be missing, or hold a name that the program has too. What is reported
    // comes from the command as it was given.
    let mut attempts = vec![linked_statically, with_server, plain];
    attempts.dedup();
    let mut result = Ok(());
    for extra in attempts {
        result = compiler.call(values, &extra, draft);
        match &result {
            Err(BuildError::Compile { message })
                if LINK_FAILURES.iter().any(|text| message.contains(text)) => {}
            _ => break,
        }
    }
    result
}

/// GCC takes the `.gch` where it fits, and else the header beside it, which leads to the real one.
fn precompiled_header(compiler: &Compiler) -> Result<Option<Entry>, BuildError> {
    if compiler.tool.is("clang") {
        return Ok(None);
    }
    let header = ("bits/stdc++.h", "#include_next <bits/stdc++.h>\n");
    compiler.support(
        header,
        &["-w", "-c", "-x", "c++-header"],
        "bits/stdc++.h.gch",
    )
}

fn fork_server(family: Family, compiler: &Compiler) -> Result<Option<Entry>, BuildError> {
    let name = if family == Family::Cpp {
        "server.cpp"
    } else {
        "server.c"
    };
    if family != Family::Rust {
        return compiler.support((name, FORK_SERVER), &["-w", "-c"], "server.o");
    }
    // rustc links through `cc`, so that is there.
    let Some(tool) = Template::parse("cc -O2 -fPIC -o {binary} {source}")
        .ok()
        .and_then(Tool::on_path)
    else {
        return Ok(None);
    };
    Compiler { tool, folder: None }.support((name, FORK_SERVER), &["-w", "-c"], "server.o")
}

/// The local headers of a build. Only compiling tells which they are, so the cache remembers.
pub(super) struct Headers {
    /// Of the remembered list, for C and C++.
    key: Option<Key>,
    /// Where relative paths in the list start.
    home: PathBuf,
}

impl Headers {
    pub fn new(build: &Key, recipe: &Recipe, staged: &Staged) -> Self {
        let key = build.clone().and(staged.home.as_os_str().as_bytes());
        Self {
            key: recipe.family.is_c_or_cpp().then_some(key),
            home: recipe.home.as_ref().unwrap_or(&staged.home).clone(),
        }
    }

    pub fn last_seen(&self) -> Vec<PathBuf> {
        let list = self.key.as_ref().and_then(Key::read).unwrap_or_default();
        let paths = list
            .split(|&byte| byte == 0)
            .filter(|path| !path.is_empty());
        paths.map(|path| OsStr::from_bytes(path).into()).collect()
    }

    /// Reads the compiler's list from the build folder.
    pub fn remember(&self, draft: &Path) -> io::Result<Vec<PathBuf>> {
        let Some(key) = &self.key else {
            return Ok(Vec::new());
        };
        let rule = fs::read(draft.join(HEADER_LIST)).unwrap_or_default();
        let paths = prerequisites(&rule)
            .into_iter()
            .map(|path| self.home.join(OsStr::from_bytes(&path)));
        let cache = draft.parent().unwrap_or(draft);
        let headers: Vec<_> = paths.filter(|path| !path.starts_with(cache)).collect();
        if !headers.is_empty() {
            let list: Vec<_> = headers
                .iter()
                .map(|path| path.as_os_str().as_bytes())
                .collect();
            key.write(&list.join(&0))?;
        }
        Ok(headers)
    }

    pub fn add_to(&self, key: Key, headers: &[PathBuf]) -> Key {
        key.and_all(headers.iter().filter_map(|path| fs::read(path).ok()))
    }
}

/// The file names after the colon of a Make rule.
fn prerequisites(rule: &[u8]) -> Vec<Vec<u8>> {
    let mut words = vec![Vec::new()];
    let mut bytes = rule.iter().copied().peekable();
    while let Some(byte) = bytes.next() {
        let escaped = match byte {
            b'\\' => bytes.next_if(|next| b" #\t\n".contains(next)),
            b'$' => bytes.next_if_eq(&b'$'),
            _ => None,
        };
        match (byte, escaped, words.last_mut()) {
            (b' ' | b'\n', ..) | (_, Some(b'\n'), _) | (.., None) => words.push(Vec::new()),
            (.., Some(word)) => word.push(escaped.unwrap_or(byte)),
        }
    }
    let after_target = words
        .into_iter()
        .skip_while(|word| !word.ends_with(b":"))
        .skip(1);
    after_target.filter(|word| !word.is_empty()).collect()
}
