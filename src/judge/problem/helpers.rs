//! Which program fills each role.

use std::path::PathBuf;

use super::folder::Folder;
use crate::judge::package::Package;
use crate::judge::{Broken, Error, Evidence, Result, Role};
use crate::run::{Outcome, Toolchain};

/// One of a problem's programs, before it is built.
#[derive(Clone, Debug)]
pub struct HelperProgram {
    pub role: Role,
    pub path: PathBuf,
    /// Whether it follows the conventions of ICPC packages.
    pub packaged: bool,
}

impl HelperProgram {
    /// The error for this program having misbehaved on `input`.
    pub fn broken(&self, what: &str, input: &[u8], outcome: Outcome) -> Box<Broken> {
        self.broken_by(what, Evidence::of_run(input, outcome))
    }

    pub fn broken_by(&self, what: &str, evidence: Evidence) -> Box<Broken> {
        Box::new(Broken {
            role: self.role,
            path: self.path.clone(),
            what: what.to_owned(),
            evidence,
            judged: None,
            seed: None,
            advice: "This says nothing about the solution.",
        })
    }
}

/// Takes each role from the first that fills it: the `named` lists, the folder, the package.
///
/// There is one reference. Of two that are named in the same way, it is the accepted solution.
pub fn choose(
    named: [&[(Role, PathBuf)]; 2],
    folder: &Folder,
    package: Option<&Package>,
    toolchain: &Toolchain,
) -> Result<Vec<HelperProgram>> {
    let fill = |roles: &[Role]| {
        let own = |role, path| {
            Ok(vec![HelperProgram {
                role,
                path,
                packaged: false,
            }])
        };
        for list in named {
            if let Some((role, path)) = roles
                .iter()
                .find_map(|role| list.iter().find(|it| it.0 == *role))
            {
                return own(*role, path.clone());
            }
        }
        for &role in roles {
            if let Some(path) = folder.program(role, toolchain)? {
                return own(role, path);
            }
        }
        let paths = package
            .map(|it| it.programs(roles[0], toolchain))
            .transpose()?;
        let packaged = |path| HelperProgram {
            role: roles[0],
            path,
            packaged: true,
        };
        Ok::<_, Error>(paths.into_iter().flatten().map(packaged).collect())
    };
    let alternatives = Role::ALL.chunk_by(|a, b| a.is_reference() && b.is_reference());
    Ok(alternatives.map(fill).collect::<Result<Vec<_>>>()?.concat())
}
