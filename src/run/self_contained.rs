//! Whether a source can reach anything but its standard streams. It goes by words, comments and
//! literals included, and says no when in doubt.

use std::path::Path;

use regex::Regex;

use super::language::Family;

/// Modules of the standard library that open no file, or only through one of the words below.
const PYTHON_MODULES: &str = "__future__ abc array atexit bisect cmath collections contextlib copy \
    dataclasses datetime decimal enum fractions functools gc graphlib heapq io itertools json math \
    numbers operator os pprint queue random re resource statistics string struct sys textwrap \
    threading time types typing";

const NODE_MODULES: &str = "fs readline assert util";

/// The usual ways to read standard input and write standard output, which are struck out first.
const STREAMS: &str = r#"(?x)
    \b(?:open|FileIO|readFileSync|createReadStream|writeSync|readSync|fopen|freopen)
        \s*\(\s*(?:[012]|["'`]/dev/std(?:in|out)["'`]|(?:process|sys)\.stdin\.(?:fd|fileno\(\)))\s*[,)]
    | \bos\.(?:read|write|fstat|_exit|linesep)\b
    | (?m:^)\s*import\s+(?:\w+\s*,\s*)*os\s*(?:,|(?m:$))
    | \bnew\s+File(?:In|Out)putStream\s*\(\s*FileDescriptor\.\w+
    | \bprocess(?:\.|::)(?:std(?:in|out|err)|exit|hrtime)\b
    | \#\s*include\s*<[\w./+]+>
"#;

/// Words that may open a file, start a process, read the environment or load code.
fn ways_out(family: Family) -> &'static str {
    match family {
        Family::C | Family::Cpp => {
            r"(?:f|fre|p|dl|shm_)?open(?:at|dir|64|_s)?|\w*fstream|\w*filebuf|filesystem|system|syscall|exec[lv]\w*|posix_spawnp?|\w*getenv|_*environ|envp|socket|l?stat|access|readlink|_*asm_*"
        }
        Family::Rust => r"fs|File|env|Command|net|Path|PathBuf|extern|asm|global_asm",
        Family::Python => {
            r"open|open_code|FileIO|os|sys\s*\.\s*(?:path\w*|meta_path|modules)|sys\s+as|from\s+sys\s+import\b[^\n]*(?:path|modules)|Sorted\w+|sortedcontainers|__import__|__builtins__|exec|eval|getattr"
        }
        Family::Java => {
            r"File|Files|File(?:Reader|InputStream|Channel|System)s?|RandomAccessFile|Paths?|Process\w*|exec|getenv|getProperty|getResource\w*|\w*ClassLoader|forName|loadLibrary|native|net|URL"
        }
        Family::JavaScript => {
            r"process|\w+Sync|readFile|createReadStream|open|opendir|readdir|promises|eval|Function|fetch|(?:require|import)\s*\(\s*[^\x22'\s]\w*"
        }
        Family::Other => r"\w+",
    }
}

pub fn is_of_pythons_library(module: &str) -> bool {
    PYTHON_MODULES.split(' ').any(|known| known == module)
}

/// `folder` is the build, which has the modules that were copied.
pub fn stays_inside(family: Family, source: &[u8], folder: &Path) -> bool {
    let regex = |pattern: &str| Regex::new(pattern).expect("a valid pattern");
    let source = String::from_utf8_lossy(source);
    // `const { readFileSync } = require("fs")` only names what the calls are checked for.
    let streams = format!(r"{STREAMS}|\{{\s*readFileSync\s*\}}");
    let rest = regex(&streams).replace_all(&source, " ");
    if regex(&format!(r"\b(?:{})\b", ways_out(family))).is_match(&rest) {
        return false;
    }
    match family {
        Family::Python => {
            let imports =
                regex(r"\bfrom[ \t]+(\S+)[ \t]+import\b|\bimport\b((?:[^\n;#\\]|\\\r?\n)*)");
            imports.captures_iter(&source).all(|found| {
                let names = found.get(1).or(found.get(2)).map_or("", |it| it.as_str());
                names.split(',').all(|name| {
                    let root = name.trim().split([' ', '.']).next().unwrap_or_default();
                    is_of_pythons_library(root) || folder.join(format!("{root}.py")).is_file()
                })
            })
        }
        Family::JavaScript => {
            let imports = regex(r#"\b(?:require|import|from)[\s(]*["'](?:node:)?([^"']*)"#);
            imports
                .captures_iter(&source)
                .all(|found| match found[1].strip_prefix("./") {
                    Some(file) => [file.to_owned(), format!("{file}.js")]
                        .iter()
                        .any(|file| !file.contains("..") && folder.join(file).is_file()),
                    None => NODE_MODULES.split(' ').any(|known| *known == found[1]),
                })
        }
        _ => true,
    }
}
