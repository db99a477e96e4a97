//! What C, C++ and Rust get beyond their compile command: a list of their inputs, a precompiled
//! `bits/stdc++.h`, static linking and the fork server.

use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};

use super::compiler::Compiler;
use super::headers::{Listing, Search, is_of_the_system};
use super::inputs::Inputs;
use super::stage::{Staged, contains};
use super::{BuildError, Tool, encoding, precompiled};
use crate::run::cache::Entry;
use crate::run::language::Family;
use crate::run::process::system;
use crate::run::template::{Template, Values};

pub const FORK_SERVER: &str = concat!(
    include_str!("../warm/snapshot.h"),
    include_str!("../warm/fork_server.c")
);

/// The Make rule in which the compiler lists what it read, in a build folder.
pub(super) const RULE: &str = "upsolve_rule";

const LINK_FAILURES: [&str; 3] = ["ld returned", "linker command failed", "linking with"];

/// Returns the inputs of the build, if the compiler tells them.
pub(super) fn compile(
    family: Family,
    compiler: &Compiler,
    values: &Values,
    staged: &Staged,
    draft: &Path,
) -> Result<Option<Inputs>, BuildError> {
    let base = compiler.folder.as_deref().unwrap_or(draft);
    let mut listing = Listing::new(base, &staged.home);
    if family == Family::Rust {
        let mut emit = OsString::from("--emit=link,dep-info=");
        emit.push(draft.join(RULE));
        link(family, compiler, values, vec![emit], draft)?;
        let files = listing.add_rules(&fs::read(draft.join(RULE)).unwrap_or_default());
        return Ok(files.map(|_| listing.inputs));
    }

    let wants_header = family == Family::Cpp
        && staged
            .files
            .values()
            .any(|text| contains(text, "bits/stdc++.h"));
    let header = if wants_header {
        precompiled::header(compiler, base)?
    } else {
        None
    };
    let mut folders = vec!["-iquote".into(), staged.home.clone().into()];
    if let Some(header) = &header {
        folders.extend(["-isystem".into(), header.entry.path.clone().into()]);
    }
    link(
        family,
        compiler,
        values,
        [&folders[..], &write_rule(draft)].concat(),
        draft,
    )?;

    let Some(files) = list_headers(&mut listing, compiler, values, &folders, draft)? else {
        return Ok(None);
    };
    if !compiler.tool.template.mentions("-finput-charset") {
        for file in files.iter().filter(|file| !is_of_the_system(file)) {
            let shown = staged.home.join(file.strip_prefix(draft).unwrap_or(file));
            encoding::to_utf8(family, &shown, fs::read(file)?)?;
        }
    }
    // The compiler does not list what went into a precompiled header.
    let precompiled = header.map_or(Some(Inputs::new()), |header| header.inputs);
    Ok(precompiled.map(|inputs| &inputs | &listing.inputs))
}

pub(super) fn write_rule(draft: &Path) -> [OsString; 3] {
    ["-MD".into(), "-MF".into(), draft.join(RULE).into()]
}

/// Completes `listing` after a compilation with these values, and returns the files that it read.
pub(super) fn list_headers(
    listing: &mut Listing,
    compiler: &Compiler,
    values: &Values,
    extra: &[OsString],
    draft: &Path,
) -> Result<Option<BTreeSet<PathBuf>>, BuildError> {
    let is_source = |word: &&OsString| {
        let extension = Path::new(word).extension().unwrap_or_default();
        ["c", "cc", "cpp", "cxx", "c++", "C"]
            .iter()
            .any(|it| *it == extension)
    };
    let command = compiler.tool.command(values);
    let sources: Vec<_> = command.iter().filter(is_source).collect();
    // Each source overwrites the rule of the last, so several are read again. One need not be.
    let mut values = values.clone();
    if sources.len() < 2 {
        let extension = sources.first().and_then(|it| Path::new(it).extension());
        let empty = draft
            .join("upsolve_empty")
            .with_extension(extension.unwrap_or("cpp".as_ref()));
        fs::write(&empty, "")?;
        values = values.with("source", empty);
    }
    let Some(search) = Search::of(compiler, &values, extra, draft)? else {
        return Ok(None);
    };
    let Ok(rule) = fs::read(draft.join(RULE)) else {
        return Ok(None);
    };
    let files = listing.add_rules(&[rule, search.rules].join(&b'\n'));
    Ok(files.filter(|files| listing.add_other_places(files, &search.folders).is_some()))
}

/// Compiles and links, statically and with the fork server where that works.
fn link(
    family: Family,
    compiler: &Compiler,
    values: &Values,
    plain: Vec<OsString>,
    draft: &Path,
) -> Result<(), BuildError> {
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
            Err(BuildError::Compile { message } | BuildError::Lacking(message))
                if LINK_FAILURES.iter().any(|text| message.contains(text)) => {}
            _ => break,
        }
    }
    result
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
    Compiler {
        tool,
        folder: None,
        cancel: compiler.cancel.clone(),
    }
    .support((name, FORK_SERVER), &["-w", "-c"], "server.o")
}
